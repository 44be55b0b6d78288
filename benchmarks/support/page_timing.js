// Put into the page by benchmarks/page.py, to time a drag from the inside.

async () => {
  const main = document.querySelector("script[type=module]").src;
  // In a widget, the modules have no addresses of their own.
  const load = async (path) =>
    main.startsWith("blob:") ? (await import(main)).$modules[path] : import(new URL(path, main));
  const { answers, store } = await load("state/state.js");
  const [plot] = (await load("stage/plots.js")).plots;
  const area = document.querySelector(".plot .area");

  /** Calls `then` with the time at which the next frame has been painted. */
  const afterPaint = (then) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => then(performance.now());
      port2.postMessage(null);
    });

  const timings = { point: [], regions: [], request: [], redraw: [] };
  // Each move makes a new array of points, which tells what move an answer belongs to.
  const movedAt = new Map();
  let last = store.scene.points;

  // These run after the page's own handlers, which have the canvas repainted before the next frame.
  for (const type of ["pointerrawupdate", "pointermove"]) {
    area.addEventListener(type, ({ timeStamp }) => {
      if (store.scene.points === last) return;
      last = store.scene.points;
      movedAt.set(last, timeStamp);
      afterPaint((now) => timings.point.push(now - timeStamp));
    });
  }

  const draw = plot.draw.bind(plot);
  plot.draw = (frame) => {
    const started = performance.now();
    draw(frame);
    const { points } = answers.plots[0].map.answer?.asked.scene ?? {};
    const since = movedAt.get(points);
    if (!movedAt.delete(points)) return;
    timings.redraw.push(performance.now() - started);
    afterPaint((now) => timings.regions.push(now - since));
  };

  new PerformanceObserver((list) => {
    const requests = list.getEntries().filter(({ name }) => name.includes("/regions"));
    timings.request.push(...requests.map(({ duration }) => duration));
  }).observe({ type: "resource" });

  window.timings = timings;
};

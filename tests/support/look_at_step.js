// What a student sees of a lesson's step, and what is wrong with that. student.py runs it in the page.

async ({ store }, main) => {
  const load = (path) => import(new URL(path, main));
  const [{ plots }, { catalogue }, { TOOLS }] = await Promise.all(
    ["stage/plots.js", "scene/catalogue.js", "tools/tools.js"].map(load),
  );
  const { slide, hide, classifiers } = store.scene;
  const { controls, question } = slide;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const nameOf = (one) => one.ariaLabel ?? one.textContent;
  const faults = [];
  const require = (holds, fault) => holds || faults.push(fault);
  const requireSame = (found, wanted, what) =>
    require(String(found.toSorted()) ===
      String(wanted.toSorted()), `${what}: ${found}, and not ${wanted}`);

  for (const { area } of plots) {
    const { left, top, right, bottom, width, height } = area.getBoundingClientRect();
    const isInWindow = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const isOnTop = area.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    require(isInWindow && isOnTop && Math.min(width, height) > 130, "a plot is out of view");
  }
  const traces = plots.map(({ figure }) => figure.data);
  const isRegion = ({ meta, type, x }) => (meta === "region" && x.length > 0) || type === "mesh3d";
  const hasRegions = traces.some((data) => data?.some(isRegion));
  require(traces.every(Boolean), "a plot is not drawn");
  require(!hide.regions || !hasRegions, "hidden regions are drawn");
  require(hide.regions || hasRegions, "the regions are not drawn");
  for (const one of all("#remarks .warning, .notice.fault")) faults.push(one.textContent);

  const body = document.querySelector(".card-body");
  const formulas = [...slide.text, slide.task].join(" ").match(/\$\$?[^$]+\$\$?/g) ?? [];
  require(all("#lesson .tex:has(math)").length >= formulas.length, "a formula is missing");
  require(!all("#lesson .unread").length &&
    !body.textContent.includes("$"), "a formula is not typeset");

  const named = (part) =>
    controls.flatMap((name) => (name.startsWith(`${part}:`) ? name.split(":")[1] : []));
  const parts = [...new Set(controls.map((name) => name.split(":")[0]))];
  const shownParts = all("[data-part]").map((one) => one.dataset.part);
  const isWithheld = (part) => question && !slide.isRevealed && !shownParts.includes(part);
  const mayWait = ["why", "errors", "model", "risk", "switches"];
  const awaited = parts.filter(
    (part) => part !== "tools" && !(mayWait.includes(part) && isWithheld(part)),
  );
  requireSame(shownParts, awaited, "parts");
  for (const part of all("[data-part]"))
    require(part.offsetHeight > 15, `${part.dataset.part} is empty`);
  requireSame(
    all(".tool").map(nameOf),
    named("tools").map((tool) => TOOLS[tool].title),
    "tools",
  );
  const { options } = catalogue.classifiers.find(({ type }) => type === classifiers[0].type);
  const labels = options
    .filter(({ name }) => named("classifier").includes(name))
    .map(({ label }) => label);
  for (const option of all("[data-part=classifier] .option")) {
    require(labels.some((label) =>
      option.textContent.startsWith(label),
    ), `unnamed: ${option.textContent}`);
  }
  const ownRooms = [
    "#navigation",
    ".question",
    ".card-head",
    ".card-foot",
    "[data-part]",
    "#boundary",
    "#fit",
    ".plot-name",
  ];
  if (parts.includes("tools")) ownRooms.push("#toolbar");
  const strays = all("button, input, select, a").filter((one) => !one.closest(ownRooms.join()));
  requireSame(
    [...strays, ...all(".data-button, .tabs, summary, .placeholder, .reveal")].map(nameOf),
    [],
    "other controls",
  );

  require(document.documentElement.scrollWidth <= innerWidth, "the page is too wide");
  for (const one of all("#lesson :not(svg *, math *, .unseen, .chart *), #toolbar *, #summary")) {
    const isClipped = one === body || getComputedStyle(one).overflowX === "hidden";
    require(!isClipped ||
      one.scrollWidth <= one.clientWidth + 1, `cut off: ${one.textContent.slice(0, 50)}`);
  }
  for (const one of all("#lesson :is(#fit, #remarks)")) {
    require(one.scrollHeight <= one.clientHeight + 1, `${one.id} is squeezed`);
  }

  // All that the page itself says, apart from the numbers and the places of the points.
  const results = plots
    .flatMap(({ texts }) => texts)
    .filter((text) => !/^\d+( \(.*\))?$/.test(text));
  for (const root of all(
    "[data-part], #boundary, #remarks, #summary [data-answer], figcaption .soft",
  )) {
    for (const one of [root, ...root.querySelectorAll(":not(.slider *, .chart *)")]) {
      const own = [...one.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
      results.push(own.map((node) => node.data).join(""), one.ariaLabel, one.getAttribute("title"));
    }
  }

  const heading = body.querySelector("h2");
  const explanation = question?.explanation
    .split("$")
    .reduce((a, b, at) => (at % 2 || a.length > b.length ? a : b));
  const { x, y, width, height } = document.querySelector("#plots").getBoundingClientRect();
  return {
    faults,
    hasRegions,
    results: results.filter(Boolean),
    plots: plots.length,
    box: [x, y, width, height],
    isAtHeading: document.activeElement === heading && body.scrollTop === 0,
    isExplained: Boolean(explanation) && document.body.textContent.includes(explanation),
    isMarked: all(".question [data-state]").length > 0,
  };
};

// The widget's script, which runs in the notebook's own page, and so imports nothing. It puts
// Boundary Lab in a sandboxed frame, and passes that frame's calls on to library/explore/widget.py.

/** As much of anywidget's as is used here.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: (...given: any[]) => void) => void} on
 * @property {(message: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 * @property {any} [widget_manager] */
/** @typedef {{kind: string, path?: string, params?: string[][], body?: ArrayBuffer}} Call */
/** @typedef {{call: Call, sentAt: number, resolve: (reply: ArrayBuffer) => void}} Waiting */

// Jupyter's server drops the connection at a message of 10 MiB.
const PART_BYTES = 2 ** 21;
const TICK_MS = 500;
const LATE_MS = 800;
// In case the last ping was lost.
const PING_AGAIN_MS = 10_000;
// How long TCP may put off an acknowledgement, and how often to hurry it: see `#nudge`.
const [DELAYED_ACK_MS, NUDGE_MS] = [40, 7];
const WORDS = {
  starting: "Starting Boundary Lab…",
  running: "",
  silent: "Waiting for the kernel, which is busy with another cell or has stopped.",
  gone: "The kernel has stopped. Run the cell again to go on.",
};

/** The page's scripts, which all widgets in this tab fetch only once.
 * @type {Map<string, ArrayBuffer>} */
const files = Reflect.get(globalThis, "boundaryLabFiles") ?? new Map();
Reflect.set(globalThis, "boundaryLabFiles", files);

class Kernel {
  // Every view of the widget, in every tab, gets every reply.
  #view = Math.random().toString(36).slice(2);
  #count = 0;
  /** @type {Map<string, Waiting>} */
  #waiting = new Map();
  /** When the first and the last ping that have no answer were sent. @type {number[]} */
  #pings = [];
  /** How long the kernel last worked on each path. @type {Map<string | undefined, number>} */
  #workMs = new Map();

  /** @param {Model} model @param {(state: keyof typeof WORDS) => void} onState */
  constructor(model, onState) {
    this.model = model;
    this.onState = onState;
    model.on("msg:custom", (message, buffers) => this.#receive(message, buffers));
    // Jupyter's, as the kernel restarts.
    model.on("comm_live_update", () => setTimeout(() => this.#ping(), TICK_MS));
  }

  /** Never settles once `signal` has aborted.
   * @param {Call} call @param {AbortSignal} signal @returns {Promise<ArrayBuffer>} */
  async ask(call, signal) {
    const file = call.path?.endsWith(".js") && `${this.model.get("version")} ${call.path}`;
    const known = file && files.get(file);
    if (known) return known;
    const name = `${this.#view} ${this.#count++}`;
    signal.addEventListener("abort", () => {
      if (this.#waiting.delete(name)) this.#send({ call: name, kind: "cancel" });
    });
    if (call.kind === "api" && this.model.get("needs_nudges")) {
      this.#nudge(name, performance.now(), (this.#workMs.get(call.path) ?? 0) + NUDGE_MS / 2);
    }
    const reply = await new Promise((resolve) => this.#post(name, { call, sentAt: 0, resolve }));
    if (file) files.set(file, reply);
    if (call.kind === "picture") updateStandIn(this.model, parsed(reply));
    if (call.kind === "screen" && parsed(reply).isNew) {
      this.model.set("edits", this.model.get("edits") + 1);
      this.model.save_changes();
    }
    return reply;
  }

  /** Finds out why a reply is late. The kernel answers a ping at once, unless a cell is running. */
  tick() {
    const now = performance.now();
    const isLate = [...this.#waiting.values()].some(({ sentAt }) => now - sentAt > LATE_MS);
    const [first, last] = this.#pings;
    if (now - first > LATE_MS) this.onState("silent");
    if (first ? now - last > PING_AGAIN_MS : isLate) this.#ping();
  }

  /** Jupyter's server answers a call with "busy" at once, and by Nagle's algorithm then holds the
   * reply back until that is acknowledged. Any message from here does that, so one goes when the
   * reply should be ready. @param {string} name @param {number} since @param {number} waitMs */
  #nudge(name, since, waitMs) {
    setTimeout(() => {
      if (!this.#waiting.has(name) || performance.now() - since > DELAYED_ACK_MS) return;
      this.#send({ call: name, kind: "nudge" });
      this.#nudge(name, since, NUDGE_MS);
    }, waitMs);
  }

  #ping() {
    const at = performance.now();
    this.#pings = [this.#pings[0] ?? at, at];
    this.#send({ call: this.#view, kind: "ping", at });
  }

  /** @param {string} name @param {Waiting} waiting */
  #post(name, waiting) {
    this.#waiting.set(name, { ...waiting, sentAt: performance.now() });
    const { body = new ArrayBuffer(0), ...rest } = waiting.call;
    const parts = Math.ceil(body.byteLength / PART_BYTES) || 1;
    for (let part = 0; part < parts; part++) {
      const piece = body.slice(part * PART_BYTES, (part + 1) * PART_BYTES);
      this.#send({ ...rest, call: name, part, parts }, piece.byteLength ? [piece] : []);
    }
  }

  /** @param {object} message @param {ArrayBuffer[]} buffers */
  #send(message, buffers = []) {
    try {
      this.model.send(message, undefined, buffers);
    } catch {
      this.onState("gone");
    }
  }

  /** @param {{call: string, isPacked: boolean, workMs: number, at: number, held: string[]}} message
   * @param {DataView<ArrayBuffer>[]} buffers */
  async #receive({ call, isPacked, workMs, at, held }, buffers) {
    if (call === this.#view) return this.#hear(at, held);
    const waiting = this.#waiting.get(call);
    if (!waiting) return;
    this.#waiting.delete(call);
    this.#workMs.set(waiting.call.path, workMs);
    const [{ buffer, byteOffset, byteLength }] = buffers;
    const bytes = buffer.slice(byteOffset, byteOffset + byteLength);
    waiting.resolve(isPacked ? await unpacked(bytes) : bytes);
  }

  /** A call from before the ping that the kernel does not hold was lost, or its reply was.
   * @param {number} at @param {string[]} held */
  #hear(at, held) {
    this.#pings = [];
    this.onState("running");
    for (const [name, waiting] of [...this.#waiting]) {
      if (waiting.sentAt < at && !held.includes(name)) this.#post(name, waiting);
    }
  }
}

/** The kernel updates that output too, but JupyterLab heeds it only in the tab that ran the cell,
 * and forgets that at a reload. Other notebooks give a widget no cells.
 * @param {Model} model @param {object} data */
function updateStandIn(model, data) {
  for (const { outputs } of Array.from(model.widget_manager?.context?.model?.cells ?? [])) {
    for (let at = 0; at < outputs?.length; at++) {
      if (!String(outputs.get(at).data["text/html"]).includes(model.get("stand_in"))) continue;
      outputs.set(at, { output_type: "display_data", data, metadata: {} });
    }
  }
}

/** @param {ArrayBuffer} bytes */
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @param {ArrayBuffer} bytes */
const unpacked = (bytes) =>
  new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();

/** Passes on the calls of client/kernel.js, and gives what ends that.
 * @param {MessagePort} port @param {Kernel} kernel */
function relay(port, kernel) {
  /** @type {Map<number, AbortController>} */
  const calls = new Map();
  port.onmessage = async ({ data: { id, ...call } }) => {
    if (call.kind === "cancel") {
      calls.get(id)?.abort();
    } else {
      const controller = new AbortController();
      calls.set(id, controller);
      port.postMessage({ id, reply: await kernel.ask(call, controller.signal) });
    }
    calls.delete(id);
  };
  return () => {
    port.close();
    for (const controller of calls.values()) controller.abort();
  };
}

/** Within a frame, `prefers-color-scheme` follows the frame's own style. Every notebook names its
 * themes in its own way, but a dark one has light text.
 * @param {HTMLElement} root @param {HTMLElement} frame */
function followTheme(root, frame) {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  return () => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = getComputedStyle(root).color;
    pen.fillRect(0, 0, 1, 1);
    frame.style.colorScheme = pen.getImageData(0, 0, 1, 1).data[1] > 127 ? "dark" : "light";
  };
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} style
 * @param {Record<string, string>} attributes */
function element(tag, style, attributes = {}) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries({ style, ...attributes })) {
    made.setAttribute(name, value);
  }
  return made;
}

/** @param {{model: Model, el: HTMLElement}} given */
function render({ model, el }) {
  const root = element("div", "position: relative; width: 100%", { class: "boundary-lab" });
  const status = element("p", "margin: 0; font: 14px / 1.4 system-ui, sans-serif", {
    role: "status",
  });
  const picture = element("img", "max-width: 100%; width: 640px", { alt: "The last picture" });
  // With no origin of its own, it can reach neither the notebook nor any storage.
  const frame = element(
    "iframe",
    `display: block; box-sizing: border-box; width: 100%; height: ${model.get("height")}px;
     max-height: max(80vh, 480px);
     border: 1px solid #8884`,
    {
      title: "Boundary Lab",
      sandbox: "allow-scripts allow-downloads allow-modals allow-forms",
      allow: "fullscreen *; clipboard-write *",
    },
  );
  if (model.get("picture")) root.append(Object.assign(picture, { src: model.get("picture") }));
  root.append(status);
  el.append(root);

  let state = "";
  /** @param {keyof typeof WORDS} next */
  function setState(next) {
    if (state === next || state === "gone") return;
    state = next;
    status.textContent = WORDS[next];
    status.style.padding = WORDS[next] && "10px";
  }
  setState("starting");

  const [kernel, removal] = [new Kernel(model, setState), new AbortController()];
  const updateTheme = followTheme(root, frame);
  const timer = setInterval(() => {
    kernel.tick();
    updateTheme();
  }, TICK_MS);
  let endRelay = () => {};

  const fileAt = (/** @type {string} */ path) => kernel.ask({ kind: "file", path }, removal.signal);
  Promise.all(["index.html", "joined/main.js"].map(fileAt)).then(([html, script]) => {
    // A frame loads again whenever the notebook moves it.
    frame.onload = () => {
      const { port1, port2 } = new MessageChannel();
      endRelay();
      endRelay = relay(port1, kernel);
      frame.contentWindow?.postMessage(script, "*", [port2]);
    };
    frame.srcdoc = new TextDecoder().decode(html);
    updateTheme();
    const hiding = element("style", "");
    hiding.textContent = `.${model.get("stand_in")} { display: none }`;
    // Over the page's own notes from now on, so that nothing moves when it speaks.
    status.style.cssText += `position: absolute; inset: auto 1px 1px;
      background: #fdeeea; color: #8c2413; text-align: center; pointer-events: none`;
    setState("running");
    root.replaceChildren(hiding, frame, status);
  });

  return () => {
    clearInterval(timer);
    removal.abort();
    endRelay();
    root.remove();
  };
}

export default { render };

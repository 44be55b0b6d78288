// The script of the sandbox's frame, which has no origin and may reach no network. It starts the
// worker, which inherits both, and passes messages on. scripts/building/engine.py makes its page.

self.onmessage = ({ ports: [port] }) => {
  // Any site could open this page without the sandbox, and would then run code in this origin.
  if (origin !== "null" || !port) return;
  self.onmessage = null;
  /** @param {string} text */
  const addressOf = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const worker = new Worker(addressOf(document.scripts[0].text));
  // The worker could not see one of the page's own.
  let permit = "";
  port.onmessage = ({ data }) => {
    URL.revokeObjectURL(permit);
    if (!data) return;
    permit = addressOf("go on");
    worker.postMessage({ ...data, permit });
  };
  worker.onmessage = ({ data }) => port.postMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    port.postMessage({ error: String(event.message), isFatal: true });
  };
  port.postMessage({});
};

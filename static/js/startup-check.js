// Says so if the browser is too old, or the page fails to start. Old browsers must be able to run
// this, so it is no module, and has no arrow functions or other recent syntax.

const TOO_OLD =
  "This browser is too old for Boundary Lab, which needs Safari 16.4, Chrome or Edge 112, or Firefox 121. On an iPhone or iPad, update the system to 16.4 or later.";
const NOT_STARTED = "Boundary Lab could not start. Check your connection, and reload the page.";
const FROM_DISK =
  "Boundary Lab cannot run from a file. Put its folder on a web host, or run python3 -m http.server in it.";
const NO_ORIGIN =
  "Boundary Lab cannot start in this frame, whose sandbox needs allow-same-origin. Ask whoever made the page to add it.";

// Of all that the page needs, these came last to Safari, Chrome and Firefox.
const isRecentBrowser =
  "CompressionStream" in window &&
  CSS.supports("animation-composition", "add") &&
  CSS.supports("selector(:has(a))");

function showStartupProblem() {
  const message = /** @type {HTMLElement} */ (document.getElementById("startup-problem"));
  const online = window.origin === "null" ? NO_ORIGIN : NOT_STARTED;
  const cause = location.protocol === "file:" ? FROM_DISK : online;
  message.textContent = isRecentBrowser ? cause : TOO_OLD;
}

/** With no error object, it is a browser's warning or an extension's fault.
 * @type {OnErrorEventHandlerNonNull} */
function onStartupError(_message, _file, _line, _column, error) {
  if (error) showStartupProblem();
}

if (!isRecentBrowser || location.protocol === "file:") showStartupProblem();
for (const script of document.querySelectorAll("script[type=module]")) {
  script.addEventListener("error", showStartupProblem);
}
window.onerror = onStartupError;

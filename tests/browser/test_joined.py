"""The page that is served in one piece is the page that its modules make."""

import pytest

EXPORTS = r"""async (paths) => {
  const main = document.querySelector("script[type=module]").src;
  paths ??= Object.keys((await import(main)).$modules).filter((path) => path !== "main.js");
  const written = (value) => typeof value === "function" || typeof value === "string"
    ? String(value).replace(/new URL\("\.\.\/js\/[^"]+", (import\.meta\.url)\)/g, "$1")
    : typeof value;
  const found = {};
  for (const path of paths) {
    const exports = Object.entries(await import(new URL(path, main)));
    found[path] = exports.map(([name, value]) => [name, written(value)]);
  }
  return found;
}"""


@pytest.mark.long
def test_the_plain_modules_run_and_export_the_same(visit):
    def unjoined(route):
        route.fulfill(
            response=(page := route.fetch()), body=page.text().replace("joined/main", "js/main")
        )

    joined, plain = visit(), visit(opened=False)
    plain.page.route(plain.url, unjoined)
    assert plain.open().traces("region") == joined.traces("region") != []
    assert any(address.endswith("/js/scene/store.js") for address in plain.addresses)
    exports = joined.page.evaluate(EXPORTS)
    assert len(exports) > 200
    assert plain.page.evaluate(EXPORTS, list(exports)) == exports

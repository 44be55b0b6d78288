import "./no-page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocksOf, formulasIn, hasMarkup, plainText } from "../../static/js/lib/markup.js";

const written = (part) =>
  part.tag
    ? `<${part.tag}${part.href ? ` ${part.href}` : ""}>${part.parts.map(written).join("")}</>`
    : (part.latex && `{${part.latex}}`) || part;
const read = (text) => blocksOf(text).map(written).join("");

test("bold, italics, code and links nest, around formulas", () => {
  for (const [text, expected] of [
    ["**k**-NN, *not* `a*b*c`", "<strong>k</>-NN, <em>not</> <code>a*b*c</>"],
    ["**a *b* c**", "<strong>a <em>b</> c</>"],
    ["**a *b***", "<strong>a <em>b</></>"],
    ["*a **b** c*", "<em>a <strong>b</> c</>"],
    ["***a***", "<strong><em>a</></>"],
    ["**$w^*$ and $b^*$**", "<strong>{w^*} and {b^*}</>"],
    ["`$a` and `b$`", "<code>$a</> and <code>b$</>"],
    ["``a`b``", "<code>a`b</>"],
    ["这是**重要**的", "这是<strong>重要</>的"],
    ["[`k` *x*](https://a.org/K_(b)).", "<a https://a.org/K_(b)><code>k</> <em>x</></>."],
    ["[me](mailto:a@b.org)", "<a mailto:a@b.org>me</>"],
    ["\\*a\\* \\`b\\` \\$c\\$", "*a* `b` $c$"],
    ["\\- a", "- a"],
    ["1\\. a", "1. a"],
  ]) {
    assert.equal(read(text), `<p>${expected}</>`);
  }
});

test("what is not markup stays as it was typed", () => {
  for (const text of [
    ...["2*3*4", "x**2 + y**2", "a * b * c", "w* and b*", "(ω*) or (θ*)", "x_1 and __init__"],
    ...["**open", "a ` b", "-1 is", "1.5 is", "X[0](1)", "<b>a</b>", "C:\\new", "****"],
    ...["[a](javascript:alert(1))", "[a](data:text/html,b)", "[a](//b.org)", "[a](/api)"],
  ]) {
    assert.equal(read(text), `<p>${text}</>`);
    assert.equal(hasMarkup(text), false);
  }
});

test("lists, and blocks of code that keep their lines", () => {
  const code = "def f(x):\n\n    return x**2  # $a$ *b*";
  const text = `Do:\n- a\n* **b**\n3. c\n\`\`\`python\n${code}\n\`\`\`\nEnd`;
  const items = "<ul>a</><ul><strong>b</></><ol>c</>";
  assert.equal(read(text), `<p>Do:</>${items}<pre>${code}</><p>End</>`);
  assert.equal(plainText(text, false, String), `Do:\n- a\n* b\n3. c\n${code}\nEnd`);
});

test("a verbatim text has only formulas", () => {
  const text = "- *a* `$b$` \\*";
  assert.equal(blocksOf(text, true).map(written).join(""), "<p>- *a* `{b}` \\*</>");
  assert.equal(plainText(text, true, String), "- *a* `b` \\*");
  assert.deepEqual(formulasIn("`$a` $b$"), ["b"]);
});

"""Reads the pictures that the Export dialog makes."""

from urllib.parse import unquote
from xml.etree import ElementTree

# Runs in a blank page, where no style sheet of the app's can change the picture.
_FAULTS = """(svg) => {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  document.body.replaceChildren(root);
  const whole = root.getBoundingClientRect();
  const texts = [...root.querySelectorAll("text:not(.halo)")].map((text) => ({
    words: text.textContent,
    box: text.getBoundingClientRect(),
  }));
  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  return texts.flatMap(({ words, box }, at) => {
    const [across, down] = shared(box, whole);
    const isCut = across < box.width - 0.5 || down < box.height - 0.5;
    const under = texts.slice(0, at).filter((other) => Math.min(...shared(box, other.box)) > 0.5);
    return [
      ...(isCut ? [`${words} is cut off`] : []),
      ...under.map((other) => `${words} overprints ${other.words}`),
    ];
  });
}"""


def preview(lab):
    """The SVG that the open dialog shows."""
    lab.frame()
    address = lab.page.get_by_alt_text("Preview of the picture").get_attribute("src")
    return unquote(address.split(",", 1)[1])


def faults(page, svg):
    """The texts that are cut off or overprinted, by the boxes that the browser gives them."""
    return page.evaluate(_FAULTS, svg)


def parts(svg, path):
    return ElementTree.fromstring(svg).findall(f".//{path}")


def texts(svg):
    return [text.text for text in parts(svg, "{*}text") if text.get("class") != "halo"]


def says(svg, words):
    """Whether they are there in full, on one line or several."""
    return "".join(words.split()) in "".join("".join(texts(svg)).split())

// A formula as LaTeX, from the description of its MathML. Matrices need amsmath.

import { SUPERSCRIPTS } from "./numbers.js";

/** @import {Description} from "./dom.js" */

const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho " +
  "varsigma sigma tau upsilon varphi chi psi omega";
/** @type {Record<string, string>} */
const SIGNS = {
  ...Object.fromEntries(
    GREEK.split(" ").map((name, at) => [String.fromCharCode(0x3b1 + at), `\\${name} `]),
  ),
  ...{ ο: "o", Γ: "\\Gamma ", Δ: "\\Delta ", Θ: "\\Theta ", Λ: "\\Lambda ", Π: "\\Pi " },
  ...{ Σ: "\\Sigma ", Φ: "\\Phi ", Ψ: "\\Psi ", Ω: "\\Omega " },
  ...{ "−": "-", "×": "\\times ", "·": "\\cdot ", "±": "\\pm ", "½": "\\frac{1}{2}" },
  ...{ "≤": "\\le ", "≥": "\\ge ", "≠": "\\ne ", "≈": "\\approx ", "∞": "\\infty " },
  ...{ "←": "\\leftarrow ", "→": "\\rightarrow ", "⇒": "\\Rightarrow ", "°": "^{\\circ}" },
  ...{ "∑": "\\sum ", "∏": "\\prod ", "∫": "\\int ", "∇": "\\nabla ", "∂": "\\partial " },
  ...{ "‖": "\\|", "…": "\\ldots ", "⋯": "\\cdots ", "′": "'", "\\": "\\backslash " },
  ...Object.fromEntries([..."%#&$_{}"].map((sign) => [sign, `\\${sign}`])),
};
/** @type {Record<string, string>} */
const IN_TEXT = { "\\": "\\textbackslash{}", "^": "\\^{}", "~": "\\~{}" };
const FUNCTIONS = new Set([
  "ln",
  "log",
  "exp",
  "max",
  "min",
  "tanh",
  "cos",
  "sin",
  "arccos",
  "det",
]);

/** A number may end in a raised power of ten. @param {string} token */
function signs(token) {
  const [, plain = "", power = ""] = /^(.*?)([⁻⁰¹²³⁴-⁹]*)$/su.exec(token) ?? [];
  const digits = [...power].map((one) => (one === "⁻" ? "-" : SUPERSCRIPTS.indexOf(one))).join("");
  return plain.replace(/./gu, (sign) => SIGNS[sign] ?? sign) + (power && `^{${digits}}`);
}

/** @param {string} token */
function tokenOf(token) {
  if (FUNCTIONS.has(token)) return `\\${token} `;
  return /^[A-Za-z]{2,}$/.test(token) ? `\\mathrm{${token}}` : signs(token);
}

/** @param {Description} part @returns {string} */
function converted({ tag, children }) {
  const text = children.filter((child) => typeof child === "string").join("");
  const parts = children.filter((child) => typeof child !== "string").map(converted);
  const [first, second, third] = parts.map((one) => one.trim());
  // A script on what has one already needs braces round that.
  const base = /[\^_]/.test(first) ? `{${first}}` : first;
  switch (tag) {
    case "mi":
    case "mn":
    case "mo":
      return /^[=+<>≤≥←⇒]$/.test(text) ? ` ${tokenOf(text)} ` : tokenOf(text);
    case "mtext":
      return `\\text{${text.replace(/[\\^~%#&$_{}]/g, (sign) => IN_TEXT[sign] ?? `\\${sign}`)}}`;
    case "mspace":
      return "\\,";
    case "msub":
      return `${base}_{${second}}`;
    case "msup":
      return `${base}^{${second}}`;
    case "msubsup":
      return `${base}_{${second}}^{${third}}`;
    case "mfrac":
      return `\\frac{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("").trim()}}`;
    case "mtable":
      return `\\begin{pmatrix} ${parts.join(" \\\\ ")} \\end{pmatrix}`;
    case "mtr":
      return parts.join(" & ");
    default:
      return parts.join("");
  }
}

/** @param {Description[]} pieces */
export function latexOf(pieces) {
  const texts = pieces.map((piece) => converted(piece).trim());
  // Two statements in one formula have a space between them.
  const isNewStatement = (/** @type {number} */ at) =>
    texts[at - 1]?.endsWith(",") && /=|\\leftarrow/.test(texts[at]);
  const spaced = texts.map((text, at) => (isNewStatement(at) ? `\\quad ${text}` : text));
  return spaced.join(" ").replace(/ {2,}/g, " ");
}

// The cells of a small CSV file or workbook, as text. Tables of data are read by the API instead:
// this is for files that must stay in the browser.

/** @import {Member} from "./zip.js" */

const MOST_COLUMNS = 100;
const PARTS = /^(content|xl\/(styles|sharedStrings|worksheets\/\w+))\.xml$/;
const MOST_BYTES = 5e6;
/** @type {Record<string, string>} */
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Without a byte-order mark. Unless it `isExact`, letters beyond ASCII may be lost or wrong.
 * @param {ArrayBuffer} bytes */
export function decoded(bytes) {
  const [first, second] = new Uint8Array(bytes);
  const order = first === 0xff || second === 0 ? "le" : first === 0xfe || first === 0 ? "be" : "";
  const text = new TextDecoder(order ? `utf-16${order}` : "utf-8", { ignoreBOM: true }).decode(
    bytes,
  );
  if (text.includes("\ufffd")) {
    return { text: new TextDecoder("windows-1252").decode(bytes), isExact: false };
  }
  // A file of ASCII alone may have a question mark for each other letter.
  return { text: text.replace(/^\ufeff/, ""), isExact: /\P{ASCII}/u.test(text) };
}

/** A quote that is never closed ends it with null.
 * @param {string} text @param {string} separator */
export function csvCells(text, separator) {
  const bare = `[^${separator}\\r\\n]*`;
  const cell = ` *"([^"]*(?:""[^"]*)*)"(?!")(${bare})|(?! *")(${bare})`;
  /** @type {string[][]} */
  const lines = [[]];
  for (const found of text.matchAll(
    new RegExp(`(?:${cell})([${separator}]|\\r*\\n|\\r|$)`, "gy"),
  )) {
    const [, quoted, after, plain, end] = found;
    lines.at(-1)?.push(plain ?? quoted.replaceAll('""', '"').replaceAll("\r\n", "\n") + after);
    if (!end) return lines;
    if (end !== separator) lines.push([]);
  }
  return [...lines.slice(0, -1), null];
}

/** The attributes and the content of each. @param {string} xml @param {string} tag with no prefix */
function elements(xml, tag) {
  const [start, end] = [`<(?:\\w+:)?${tag}(?=[\\s/>])`, `</(?:\\w+:)?${tag}>`].map((one) =>
    RegExp(one),
  );
  return xml
    .split(start)
    .slice(1)
    .map((part) => {
      const [head] = part.split(">", 1);
      return { head, body: head.endsWith("/") ? "" : part.slice(head.length + 1).split(end, 1)[0] };
    });
}

/** @param {string} head @param {string} name */
const attribute = (head, name) => head.split(` ${name}="`)[1]?.split('"', 1)[0] ?? "";

/** @param {string} xml */
const textIn = (xml) =>
  xml
    .replace(/<[^<>]*>/g, "")
    .replace(/&(?:#(\d{1,6}|x\p{AHex}{1,5})|(\w+));/gu, (whole, code, name) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
    );

/** Whether a zip is an office program's document. @param {Member[]} members */
export const isWorkbook = (members) =>
  members.some(({ path }) => path === "_rels/.rels" || path === "mimetype");

/** Those of an Excel or OpenDocument workbook, unless it is large or lacks a `sought` text.
 * Rejects with `Unreadable`. @param {Member[]} members @param {RegExp} sought @returns {Promise<string[][][]>} */
export async function workbookSheets(members, sought) {
  const parts = members.filter(({ path }) => PARTS.test(path));
  if (parts.reduce((bytes, { size }) => bytes + size, 0) > MOST_BYTES) return [];
  const texts = await Promise.all(parts.map(async (one) => (await one.read()).text()));
  if (!texts.some((text) => sought.test(text))) return [];
  const [[open], [strings = ""], [styles = ""], sheets] = [
    "content",
    "sharedStrings",
    "styles",
    "worksheets",
  ].map((name) => texts.filter((_, at) => parts[at].path.includes(name)));
  if (open) return elements(open, "table").map(({ body }) => openCells(body));
  const shared = elements(strings, "si").map(({ body }) => excelText(body));
  const isPercentage = percentageStyles(styles);
  return sheets.map((sheet) => excelCells(sheet, shared, isPercentage));
}

/** @param {string} xml */
const excelText = (xml) =>
  elements(xml.split("<rPh", 1)[0], "t")
    .map(({ body }) => textIn(body).replaceAll("_x000D_", ""))
    .join("");

/** For each style, whether it shows 0.25 as 25%. @param {string} styles */
function percentageStyles(styles) {
  const own = elements(styles, "numFmt").filter(({ head }) => head.includes("%"));
  const formats = ["9", "10", ...own.map(({ head }) => attribute(head, "numFmtId"))];
  return elements(elements(styles, "cellXfs")[0]?.body ?? "", "xf").map(({ head }) =>
    formats.includes(attribute(head, "numFmtId")),
  );
}

/** @param {string} sheet @param {string[]} shared @param {boolean[]} isPercentage */
function excelCells(sheet, shared, isPercentage) {
  return elements(sheet, "row").map((row) => {
    /** @type {string[]} */
    const cells = [];
    for (const { head, body } of elements(row.body, "c")) {
      const letters = [...attribute(head, "r").replace(/\d/g, "")];
      const column = letters.reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
      const [type, value] = [attribute(head, "t"), textIn(elements(body, "v")[0]?.body ?? "")];
      const isShare =
        value && ["", "n"].includes(type) && isPercentage[Number(attribute(head, "s"))];
      const number = isShare ? `${Number((100 * Number(value)).toPrecision(12))}%` : value;
      const text = type === "s" ? shared[Number(value)] : number || excelText(body);
      if (column <= MOST_COLUMNS) cells[column ? column - 1 : cells.length] = text;
    }
    return Array.from(cells, (cell) => cell ?? "");
  });
}

/** @param {string} sheet */
function openCells(sheet) {
  /** @param {{body: string}} paragraph */
  const line = ({ body }) =>
    textIn(
      body
        .replace(/<text:s(?: text:c="(\d{1,3})")?\/>/g, (_, count = 1) => " ".repeat(count))
        .replaceAll("<text:tab/>", "\t"),
    );
  return elements(sheet, "table-row").map((row) =>
    elements(row.body, "table-cell").flatMap(({ head, body }) => {
      const repeats = Number.parseInt(attribute(head, "table:number-columns-repeated"), 10);
      const text = elements(body, "p").map(line).join("\n");
      return Array(repeats > 1 ? Math.min(repeats, MOST_COLUMNS) : 1).fill(text);
    }),
  );
}

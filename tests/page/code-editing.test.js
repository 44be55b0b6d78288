// The editor's colours and its keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  backspace,
  colouredLines,
  dedent,
  indent,
  newLine,
  paste,
} from "../../static/js/lib/python-text.js";
import { hash, range } from "../../static/js/lib/values.js";

const coloured = (source) =>
  colouredLines(source).map((line) =>
    line.flatMap(({ text, kind }) => (kind ? `${kind} ${text}` : [])),
  );

/** One | is the caret, and two are the ends of the selection. */
function after(key, marked) {
  const [start, text] = [marked.indexOf("|"), marked.replaceAll("|", "")];
  const edit = key({ text, start, end: Math.max(start, marked.lastIndexOf("|") - 1) });
  if (!edit) return null;
  const { from, to, insert, select = [from + insert.length] } = edit;
  const letters = [...(text.slice(0, from) + insert + text.slice(to))];
  return [...new Set(select)].reduceRight((all, at) => all.toSpliced(at, 0, "|"), letters).join("");
}

test("keywords, names, numbers, strings and comments are told apart", () => {
  assert.deepEqual(coloured(`def fit(x1, format=1e-3):  # "if"\n    return 'a#\\'b' or f"{x}"`), [
    ["keyword def", "defined fit", "number 1e-3", 'comment # "if"'],
    ["keyword return", "string 'a#\\'b'", "keyword or", 'string f"{x}"'],
  ]);
});

test("an open string ends with its line, unless it has three quotes", () => {
  assert.deepEqual(coloured('"if\nif'), [['string "if'], ["keyword if"]]);
  assert.deepEqual(coloured('"""if\nif""" if'), [['string """if'], ['string if"""', "keyword if"]]);
});

test("the coloured copy is the very text, whatever is typed", () => {
  const parts = ['"', "'", '"""', "\\", "\n", "#", " ", "def ", "f", "1.", "é", "😀", "\t", "<b>"];
  for (const seed of range(300)) {
    const text = range(20)
      .map((at) => parts[Math.abs(hash(at, seed)) % parts.length])
      .join("");
    const lines = colouredLines(text).map((line) => line.map((piece) => piece.text).join(""));
    assert.deepEqual(lines, text.split("\n"));
  }
});

test("Enter keeps the indent, opens a block and ends one", () => {
  for (const [before, indentation] of [
    ["    x = 1", 4],
    ["    if x:", 8],
    ["    if x:  # why", 8],
    ["    x = 1  # as in:", 4],
    ["    x = f(", 8],
    ["        return x", 4],
    ["        return f(x,", 8],
    ["    returned = 1", 4],
    ["", 0],
  ]) {
    assert.equal(after(newLine, `${before}|`), `${before}\n${" ".repeat(indentation)}|`);
  }
});

test("Tab goes to the next stop, or moves the selected lines", () => {
  assert.equal(after(indent, "a\n  |b"), "a\n    |b");
  assert.equal(after(indent, "a|b\n\nc\n|d"), "|    ab\n\n    c\n|d");
  assert.equal(after(dedent, "x\n      a|b"), "x\n  a|b");
  assert.equal(after(dedent, "  |a\n\tb\nc|"), "|a\nb\nc|");
  assert.equal(after(dedent, "x\n|    a"), "x\n|a");
});

test("lines from the margin take the indent where they are pasted, and no others do", () => {
  const pasting = (lines, marked) => after((selected) => paste(selected, lines), marked);
  assert.equal(pasting("a\r\nb\r\n", "    |old|"), "    a\n    b\n|");
  assert.equal(pasting("if a:\n    b\n\nc", "    |"), "    if a:\n        b\n\n    c|");
  for (const cut of ["a", "a\n    b", "    a\nb", "a\n\ndef f():\n    b"]) {
    assert.equal(pasting(cut, "    |"), null);
  }
  for (const place of ["|", "    x = |"]) assert.equal(pasting("a\nb", place), null);
});

test("Backspace takes a level of an indent, and nothing else", () => {
  assert.equal(after(backspace, "a\n        |b"), "a\n    |b");
  assert.equal(after(backspace, "      |b"), "    |b");
  for (const other of ["a    |", "a\n|b", "  |  |"]) assert.equal(after(backspace, other), null);
});

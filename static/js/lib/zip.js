// Reads the files in a zip, each only when it is asked for.

import { Unreadable } from "./validators.js";

/** A file by itself or in a zip. `read` rejects with `Unreadable`.
 * @typedef {{path: string, size: number, read: () => Promise<Blob>}} Member */

const [END, END_64, LISTED] = [0x06054b50, 0x06064b50, 0x02014b50];
// The record at the end may be followed by a comment.
const LONGEST_TAIL = 66_000;
const [STORED, DEFLATED] = [0, 8];
const IN_ZIP_64 = 0xffffffff;

const damaged = () => new Unreadable("it is damaged or cut short");

/** @param {Blob} blob @param {number} start @param {number} [end] */
const viewOf = async (blob, start, end) => new DataView(await blob.slice(start, end).arrayBuffer());

/** @param {Blob} blob */
export const isZip = async (blob) => (await blob.slice(0, 4).text()) === "PK\x03\x04";

/** Without its folders. Rejects with `Unreadable`. @param {Blob} zip @returns {Promise<Member[]>} */
export async function membersOf(zip) {
  try {
    const list = await viewOf(zip, await startOfList(zip));
    const members = [];
    for (let at = 0; list.getUint32(at, true) === LISTED; ) {
      const [name, extra, comment] = [28, 30, 32].map((to) => list.getUint16(at + to, true));
      members.push(memberAt(zip, new DataView(list.buffer, at, 46 + name + extra), name));
      at += 46 + name + extra + comment;
    }
    return members.filter(({ path }) => !path.endsWith("/"));
  } catch (error) {
    throw error instanceof RangeError ? damaged() : error;
  }
}

/** @param {Blob} zip */
async function startOfList(zip) {
  const tail = await viewOf(zip, -LONGEST_TAIL);
  const last = (/** @type {number} */ signature) => {
    let at = tail.byteLength - 22;
    while (tail.getUint32(at, true) !== signature) at--;
    return at;
  };
  const start = tail.getUint32(last(END) + 16, true);
  return start === IN_ZIP_64 ? Number(tail.getBigUint64(last(END_64) + 48, true)) : start;
}

/** @param {Blob} zip @param {DataView} entry of its list @param {number} length of the name
 * @returns {Member} */
function memberAt(zip, entry, length) {
  const name = new Uint8Array(entry.buffer, entry.byteOffset + 46, length);
  const [flags, method] = [8, 10].map((at) => entry.getUint16(at, true));
  const [size, packed, start] = [24, 20, 42].map(numberReader(entry, 46 + length));
  async function read() {
    if (flags & 1) throw new Unreadable("it needs a password");
    if (method !== STORED && method !== DEFLATED) {
      throw new Unreadable("it is packed in a way that a browser cannot read, so unzip it first");
    }
    const head = await viewOf(zip, start, start + 30);
    if (head.byteLength < 30) throw damaged();
    const from = start + 30 + head.getUint16(26, true) + head.getUint16(28, true);
    return method === STORED
      ? zip.slice(from, from + size)
      : inflated(zip.slice(from, from + packed), size);
  }
  return { path: new TextDecoder().decode(name).replaceAll("\\", "/"), size, read };
}

/** Numbers that Zip64 has moved stand in an extra field, in the order in which they are read here.
 * @param {DataView} entry @param {number} extras where its extra fields begin */
function numberReader(entry, extras) {
  let [at, moved] = [extras, 0];
  return (/** @type {number} */ place) => {
    const number = entry.getUint32(place, true);
    if (number !== IN_ZIP_64) return number;
    while (entry.getUint16(at, true) !== 1) at += 4 + entry.getUint16(at + 2, true);
    return Number(entry.getBigUint64(at + 4 + 8 * moved++, true));
  };
}

/** It stops at the size that the list gave, so a small zip cannot fill the memory.
 * @param {Blob} packed @param {number} size */
async function inflated(packed, size) {
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks = [];
  for (let left = size; left > 0; ) {
    const { value } = await reader.read().catch(() => ({ value: null }));
    if (!value || value.length > left) throw damaged();
    chunks.push(value);
    left -= value.length;
  }
  return new Blob(chunks);
}

// Checks JavaScript's values and copies them to and from memory. WebAssembly itself would turn a wrong one into 0.
import { type Memory, NONE } from "./memory.js";

type Reader<Value> = (m: Memory, at: number, out?: Value) => Value;
type Writer<Value> = (m: Memory, at: number, value: Value, name: string) => void;

export function checkF64(value: number, name: string): number {
  if (typeof value !== "number") {
    throw new TypeError(`${name} must be a number, not ${typeof value}.`);
  }
  return value;
}

function checkInteger(value: number, least: number, most: number, name: string): number {
  if (!Number.isInteger(checkF64(value, name)) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}.`);
  }
  return value;
}

export function checkBool(value: boolean, name: string): number {
  if (typeof value !== "boolean") {
    throw new TypeError(`${name} must be true or false.`);
  }
  return value ? 1 : 0;
}

export function checkU64(value: bigint, name: string): bigint {
  if (typeof value !== "bigint" || value < 0n || value > 0xffffffffffffffffn) {
    throw new TypeError(`${name} must be a bigint of up to 64 bits, such as level.materialMask("wall") or 0n.`);
  }
  return value;
}

export const checkF32 = checkF64;
export const checkU32 = (value: number, name: string): number => checkInteger(value, 0, NONE, name);
export const checkI32 = (value: number, name: string): number => checkInteger(value, -(2 ** 31), 2 ** 31 - 1, name);

export const getBool: Reader<boolean> = (m, at) => m.view.getUint8(at) !== 0;
export const getU8: Reader<number> = (m, at) => m.view.getUint8(at);
export const getI8: Reader<number> = (m, at) => m.view.getInt8(at);
export const getU16: Reader<number> = (m, at) => m.view.getUint16(at, true);
export const getI16: Reader<number> = (m, at) => m.view.getInt16(at, true);
export const getU32: Reader<number> = (m, at) => m.view.getUint32(at, true);
export const getI32: Reader<number> = (m, at) => m.view.getInt32(at, true);
export const getF32: Reader<number> = (m, at) => m.view.getFloat32(at, true);
export const getF64: Reader<number> = (m, at) => m.view.getFloat64(at, true);
// Each bigint that is read is a new object, and most are zero.
export const getU64: Reader<bigint> = (m, at) =>
  m.view.getInt32(at) === 0 && m.view.getInt32(at + 4) === 0 ? 0n : m.view.getBigUint64(at, true);

export const putBool: Writer<boolean> = (m, at, value, name) => m.view.setUint8(at, checkBool(value, name));
export const putU8: Writer<number> = (m, at, value, name) => m.view.setUint8(at, checkInteger(value, 0, 255, name));
export const putI8: Writer<number> = (m, at, value, name) => m.view.setInt8(at, checkInteger(value, -128, 127, name));
export const putU16: Writer<number> = (m, at, value, name) =>
  m.view.setUint16(at, checkInteger(value, 0, 65535, name), true);
export const putI16: Writer<number> = (m, at, value, name) =>
  m.view.setInt16(at, checkInteger(value, -32768, 32767, name), true);
export const putU32: Writer<number> = (m, at, value, name) => m.view.setUint32(at, checkU32(value, name), true);
export const putI32: Writer<number> = (m, at, value, name) => m.view.setInt32(at, checkI32(value, name), true);
export const putF32: Writer<number> = (m, at, value, name) => m.view.setFloat32(at, checkF32(value, name), true);
export const putF64: Writer<number> = (m, at, value, name) => m.view.setFloat64(at, checkF64(value, name), true);
export const putU64: Writer<bigint> = (m, at, value, name) => m.view.setBigUint64(at, checkU64(value, name), true);

export function expectObject(value: unknown, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new TypeError(`${name} must be an object with named fields, such as { x: 1, y: 2 }.`);
  }
}

/** Fills `out` again, and keeps its items. */
export function readList<Value>(
  m: Memory,
  at: number,
  count: number,
  size: number,
  read: Reader<Value>,
  out: Value[] = [],
): Value[] {
  for (let index = 0; index < count; index++) {
    out[index] = read(m, at + index * size, out[index]);
  }
  out.length = count;
  return out;
}

export function writeItems<Value>(
  m: Memory,
  at: number,
  items: ArrayLike<Value>,
  most: number,
  size: number,
  write: Writer<Value>,
  name: string,
): void {
  for (let index = 0; index < checkInteger(items.length, 0, most, "the length of a list"); index++) {
    write(m, at + index * size, items[index] as Value, name);
  }
}

export function takeItems<Value>(
  m: Memory,
  items: ArrayLike<Value>,
  size: number,
  write: Writer<Value>,
  name: string,
): number {
  if (!Array.isArray(items) && !ArrayBuffer.isView(items)) {
    throw new TypeError(`${name} must be an array.`);
  }
  const count = checkU32(items.length, name);
  const at = m.take(count * size);
  writeItems(m, at, items, count, size, write, name);
  return at;
}

export function takeRecord<Value>(m: Memory, value: Value, size: number, write: Writer<Value>, name: string): number {
  const at = m.take(size);
  write(m, at, value, name);
  return at;
}

/** A struct with an empty cubby_index_list at each of up to three offsets. */
export function takeIndexLists(
  m: Memory,
  size: number,
  capacity: number,
  first: number,
  second = first,
  third = first,
): number {
  const at = m.take(size);
  m.putRange(at + first, m.take(4 * capacity), at + first + 4, capacity);
  m.putRange(at + second, m.take(4 * capacity), at + second + 4, capacity);
  m.putRange(at + third, m.take(4 * capacity), at + third + 4, capacity);
  return at;
}

export function listAll<Value>(describe: (index: number) => Value | undefined): Value[] {
  const items: Value[] = [];
  for (let item = describe(0); item !== undefined; item = describe(items.length)) {
    items.push(item);
  }
  return items;
}

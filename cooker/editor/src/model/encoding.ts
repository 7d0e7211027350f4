// Text files, read and written back in the encoding that they came in.

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export interface TextFile {
  text: string;
  encoding: Encoding;
  hasMark: boolean;
}

const MARK = "\uFEFF";

function encodingOf([first, second]: Uint8Array): Encoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return "utf-16le";
  }
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

/** Undefined if the bytes are not text, and so could not be written back unchanged. */
export function decode(bytes: Uint8Array): TextFile | undefined {
  const encoding = encodingOf(bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    const hasMark = text.startsWith(MARK);
    return { text: hasMark ? text.slice(1) : text, encoding, hasMark };
  } catch {
    return undefined;
  }
}

export function encode({ text, encoding, hasMark }: TextFile): Uint8Array<ArrayBuffer> {
  const whole = hasMark ? MARK + text : text;
  if (encoding === "utf-8") {
    return new TextEncoder().encode(whole);
  }
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let index = 0; index < whole.length; index++) {
    units.setUint16(2 * index, whole.charCodeAt(index), encoding === "utf-16le");
  }
  return new Uint8Array(units.buffer);
}

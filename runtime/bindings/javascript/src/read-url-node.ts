// Reads a file under Node, whose fetch() does not take file URLs.
import { readFile } from "node:fs/promises";
import { readUrl as fetchBytes } from "./read-url-web.js";

export async function readUrl(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const place = /^(file|https?|data):/.test(String(url)) ? new URL(url) : String(url);
  return place instanceof URL && place.protocol !== "file:" ? fetchBytes(place) : new Uint8Array(await readFile(place));
}

// Reads a file in a browser.
import { CubbyError } from "./errors.js";

export async function readUrl(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new CubbyError(`${String(url)} could not be fetched (${response.status}). Check that it is served.`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

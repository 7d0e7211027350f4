// The sample levels that are built into the page.
import samples from "#samples";
import { Workspace } from "./workspace.js";

export const SAMPLES = samples;

export function openSample({ files }: (typeof SAMPLES)[number]): Workspace {
  const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Workspace({
    files: Object.entries(files).map(([path, data]) => ({ path, blob: new Blob([bytesOf(data)]) })),
  });
}

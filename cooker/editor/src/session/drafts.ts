// Keeps unsaved work in the browser's own storage, so that it outlives a reload or a crash.
import { createStore, del, entries, get, set } from "idb-keyval";
import { findFile } from "./file-set.js";
import { type Document, Workspace } from "./workspace.js";

interface Draft {
  time: number;
  path: string;
  folderName?: string;
  documents: [string, Document][];
}

/** What the level was cooked from, since the disk cannot be read again until the user allows it. */
type Copies = [string, ArrayBuffer][];

interface Handles {
  folder?: FileSystemDirectoryHandle;
  files: [string, FileSystemFileHandle][];
}

const [drafts, copies, handles] = ["drafts", "copies", "handles"].map((name) => createStore(`cubby-${name}`, name));
const contents = new WeakMap<Blob, ArrayBuffer>();
let copied: Copies = [];

/** Each tab has a draft of its own, and keeps its name through a reload. */
function ownName(): string {
  const name = sessionStorage.getItem("cubby-draft") ?? `${Date.now()}-${Math.random()}`;
  sessionStorage.setItem("cubby-draft", name);
  return name;
}

const forget = (name: string) => Promise.all([drafts, copies, handles].map((store) => del(name, store)));

/** Reads files ahead of need, so that a draft can be written in the same moment as its edit. */
export async function readInputs(workspace: Workspace, inputs: string[]): Promise<void> {
  for (const { blob } of inputs.flatMap((path) => findFile(workspace.files, path) ?? [])) {
    contents.set(blob, contents.get(blob) ?? (await blob.arrayBuffer()));
  }
}

async function keepInputs(workspace: Workspace, inputs: string[]): Promise<void> {
  const found = inputs.flatMap((each) => findFile(workspace.files, each) ?? []);
  const read = found.flatMap(({ path, blob }): Copies => {
    const bytes = contents.get(blob);
    return bytes ? [[path, bytes]] : [];
  });
  if (read.some(([, bytes], index) => bytes !== copied[index]?.[1])) {
    copied = read;
    await set(ownName(), read, copies);
  }
  const files = [...workspace.handles].filter(([path]) => workspace.documents.has(path) || inputs.includes(path));
  // Not every browser can store these. Without them, Save asks where to write.
  await set(ownName(), { folder: workspace.folder?.handle, files } satisfies Handles, handles).catch(() => undefined);
}

export async function keepDraft(workspace: Workspace, path: string, inputs: string[]): Promise<void> {
  if (workspace.unsaved.length === 0) {
    copied = [];
    await forget(ownName());
    return;
  }
  const draft = { time: Date.now(), path, folderName: workspace.folder?.name, documents: [...workspace.documents] };
  await Promise.all([set(ownName(), draft satisfies Draft, drafts), keepInputs(workspace, inputs)]);
}

/** A tab holds a lock of its draft's name for as long as it lives. */
async function namesInUse(): Promise<(string | undefined)[]> {
  const { held = [] } = await navigator.locks.query();
  void navigator.locks.request(ownName(), () => new Promise(() => undefined));
  return held.map((lock) => lock.name);
}

/** This tab's draft, or else the latest that a closed tab left, which becomes this one's. */
export async function recoverDraft(): Promise<{ workspace: Workspace; path: string } | undefined> {
  const inUse = await namesInUse().catch((): string[] => []);
  const all = (await entries<string, Draft>(drafts)).sort(([, a], [, b]) => b.time - a.time);
  const [name, draft] = all.find(([each]) => each === ownName()) ?? all.find(([each]) => !inUse.includes(each)) ?? [];
  if (name === undefined || draft === undefined) {
    return undefined;
  }
  const [files = [], kept] = await Promise.all([get<Copies>(name, copies), get<Handles>(name, handles)]);
  const workspace = new Workspace({
    files: files.map(([path, bytes]) => ({ path, blob: new Blob([bytes]) })),
    folder: draft.folderName === undefined ? undefined : { name: draft.folderName, handle: kept?.folder },
  });
  kept?.files.forEach(([path, handle]) => workspace.handles.set(path, handle));
  draft.documents.forEach(([path, document]) => workspace.documents.set(path, document));
  if (name !== ownName()) {
    await Promise.all([set(ownName(), draft, drafts), set(ownName(), files, copies)]);
    await forget(name);
  }
  return { workspace, path: draft.path };
}

// Keeps unsaved work in the browser's own storage, so that it outlives a reload or a crash.
import { createStore, del, entries, get, set } from "idb-keyval";
import { findFile } from "./file-set.js";
import { type Document, Workspace } from "./workspace.js";

interface Draft {
  time: number;
  path: string;
  folderName?: string;
  documents: [string, Document][];
  /** What the level was cooked from, since the disk cannot be read again until the user allows it. */
  files: [string, ArrayBuffer][];
}

interface Handles {
  folder?: FileSystemDirectoryHandle;
  files: [string, FileSystemFileHandle][];
}

const drafts = createStore("cubby-drafts", "drafts");
const handles = createStore("cubby-handles", "handles");
const copies = new WeakMap<Blob, ArrayBuffer>();

/** Each tab has a draft of its own, and keeps its name through a reload. */
function ownName(): string {
  const name = sessionStorage.getItem("cubby-draft") ?? `${Date.now()}-${Math.random()}`;
  sessionStorage.setItem("cubby-draft", name);
  return name;
}

/** Reads files ahead of need, so that a draft can be written in the same moment as its edit. */
export async function copyInputs(workspace: Workspace, inputs: string[]): Promise<void> {
  for (const { blob } of inputs.flatMap((path) => findFile(workspace.files, path) ?? [])) {
    copies.set(blob, copies.get(blob) ?? (await blob.arrayBuffer()));
  }
}

export async function keepDraft(workspace: Workspace, path: string, inputs: string[]): Promise<void> {
  if (workspace.unsaved.length === 0) {
    await Promise.all([del(ownName(), drafts), del(ownName(), handles)]);
    return;
  }
  const found = inputs.flatMap((each) => findFile(workspace.files, each) ?? []);
  const files = found.flatMap(({ path, blob }): Draft["files"] => {
    const copy = copies.get(blob);
    return copy ? [[path, copy]] : [];
  });
  const draft = {
    time: Date.now(),
    path,
    folderName: workspace.folder?.name,
    documents: [...workspace.documents],
    files,
  };
  const used = [...workspace.handles].filter(([each]) => workspace.documents.has(each) || inputs.includes(each));
  // Not every browser can store these. Without them, Save asks where to write.
  set(ownName(), { folder: workspace.folder?.handle, files: used } satisfies Handles, handles).catch(() => undefined);
  await set(ownName(), draft satisfies Draft, drafts);
}

/** This tab's draft, or else the latest that another tab left, which becomes this one's. */
export async function recoverDraft(): Promise<{ workspace: Workspace; path: string } | undefined> {
  const all = (await entries<string, Draft>(drafts)).sort(([, a], [, b]) => b.time - a.time);
  const [name, draft] = all.find(([each]) => each === ownName()) ?? all[0] ?? [];
  if (draft === undefined) {
    return undefined;
  }
  const kept = await get<Handles>(name, handles);
  const workspace = new Workspace({
    files: draft.files.map(([path, bytes]) => ({ path, blob: new Blob([bytes]) })),
    folder: draft.folderName === undefined ? undefined : { name: draft.folderName, handle: kept?.folder },
  });
  kept?.files.forEach(([path, handle]) => workspace.handles.set(path, handle));
  draft.documents.forEach(([path, document]) => workspace.documents.set(path, document));
  if (name !== ownName()) {
    await set(ownName(), draft, drafts);
    await Promise.all([del(name, drafts), del(name, handles)]);
  }
  return { workspace, path: draft.path };
}

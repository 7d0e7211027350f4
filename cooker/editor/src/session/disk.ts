// Gets files from the user, and gives them back: by the File System Access API where there is one, and otherwise by
// file inputs and downloads.

export interface Found {
  path: string;
  blob: Blob;
  handle?: FileSystemFileHandle;
}

/** Files that came together. Without a folder, they are loose. */
export interface Batch {
  files: Found[];
  folder?: { name: string; handle?: FileSystemDirectoryHandle };
}

const isSkipped = (name: string): boolean => name === ".git" || name === "node_modules";

async function foundAt(handle: FileSystemFileHandle, path = handle.name): Promise<Found> {
  return { path, blob: await handle.getFile(), handle };
}

async function walk(folder: FileSystemDirectoryHandle, prefix: string): Promise<Found[]> {
  const pending: Promise<Found[] | Found>[] = [];
  for await (const handle of folder.values()) {
    if (!isSkipped(handle.name)) {
      const path = prefix + handle.name;
      pending.push((handle.kind === "file" ? foundAt(handle, path) : walk(handle, `${path}/`)).catch(() => []));
    }
  }
  return (await Promise.all(pending)).flat();
}

export async function readFolder(handle: FileSystemDirectoryHandle): Promise<Batch> {
  return { files: await walk(handle, ""), folder: { name: handle.name, handle } };
}

async function walkEntry(entry: FileSystemEntry, path: string): Promise<Found[]> {
  if (entry.isFile) {
    return [{ path, blob: await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) {
      return found;
    }
    for (const inner of entries.filter(({ name }) => !isSkipped(name))) {
      found.push(...(await walkEntry(inner, path ? `${path}/${inner.name}` : inner.name)));
    }
  }
}

/** The items of a drop are gone once its event has returned, so all that they offer is asked for first. */
export async function readDrop(transfer: DataTransfer): Promise<Batch> {
  const offers = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({
      file: item.getAsFile(),
      entry: item.webkitGetAsEntry(),
      handle: item.getAsFileSystemHandle?.().catch(() => null),
    }));
  const batch: Batch = { files: [] };
  for (const offer of offers) {
    const { file, entry } = offer;
    const handle = (await offer.handle) as FileSystemHandleUnion | null | undefined;
    if (handle?.kind === "directory" && offers.length === 1) {
      return readFolder(handle);
    }
    if (handle) {
      batch.files.push(...(handle.kind === "file" ? [await foundAt(handle)] : await walk(handle, `${handle.name}/`)));
    } else if (entry?.isDirectory) {
      batch.files.push(...(await walkEntry(entry, offers.length === 1 ? "" : entry.name)));
      batch.folder = offers.length === 1 ? { name: entry.name } : undefined;
    } else if (file) {
      batch.files.push({ path: file.name, blob: file });
    }
  }
  return batch;
}

function chooseByInput(isFolder: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.webkitdirectory = isFolder;
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Undefined if the user backs out. */
async function unlessCancelled<Result>(choice: Promise<Result>): Promise<Result | undefined> {
  try {
    return await choice;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") {
      return undefined;
    }
    throw error;
  }
}

export async function chooseFiles(): Promise<Batch> {
  if (!window.showOpenFilePicker) {
    return { files: (await chooseByInput(false)).map((file) => ({ path: file.name, blob: file })) };
  }
  const handles = (await unlessCancelled(showOpenFilePicker({ multiple: true }))) ?? [];
  return { files: await Promise.all(handles.map((handle) => foundAt(handle))) };
}

export async function chooseFolder(): Promise<Batch> {
  if (!window.showDirectoryPicker) {
    const files = await chooseByInput(true);
    const [name] = files[0]?.webkitRelativePath.split("/") ?? [""];
    return {
      files: files.map((blob) => ({ path: blob.webkitRelativePath.slice(name.length + 1), blob })),
      folder: { name },
    };
  }
  const handle = await unlessCancelled(showDirectoryPicker({ mode: "readwrite" }));
  return handle ? readFolder(handle) : { files: [] };
}

export const canWriteInPlace = (): boolean => Boolean(window.showSaveFilePicker);

export function chooseWhereToSave(suggestedName: string): Promise<FileSystemFileHandle | undefined> {
  return unlessCancelled(showSaveFilePicker({ suggestedName }));
}

export async function mayWrite(handle: FileSystemHandle): Promise<boolean> {
  return (await handle.requestPermission({ mode: "readwrite" })) === "granted";
}

/** The file at a path in a folder, which is made if it is not there. */
export async function fileIn(folder: FileSystemDirectoryHandle, path: string): Promise<FileSystemFileHandle> {
  const [first, ...rest] = path.split("/");
  return rest.length === 0
    ? folder.getFileHandle(first, { create: true })
    : fileIn(await folder.getDirectoryHandle(first, { create: true }), rest.join("/"));
}

export async function write(handle: FileSystemFileHandle, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// The files that are open: as they are on disk, and as they have been edited.
import { decode, encode, type TextFile } from "../model/encoding.js";
import {
  type Batch,
  canWriteInPlace,
  chooseWhereToSave,
  download,
  fileIn,
  mayWrite,
  readFolder,
  write,
} from "./disk.js";
import { fileName, type FileSet, findFile } from "./file-set.js";

export interface Document extends TextFile {
  /** What was last read from the disk or written to it; undefined if it has never been there. */
  saved?: string;
}

/** What is to be done with a file that has changed on disk since it was read. */
export type Resolution = "overwrite" | "download" | "cancel";

const stampOf = (blob?: Blob): string => (blob instanceof File ? `${blob.lastModified} ${blob.size}` : "");
const readText = async (blob: Blob) => decode(new Uint8Array(await blob.arrayBuffer()));

export class Workspace {
  /** Replaced on every change, which is how a worker is known to need it again. */
  files: FileSet = { blobs: new Map(), loose: new Set() };
  readonly handles = new Map<string, FileSystemFileHandle>();
  readonly documents = new Map<string, Document>();
  /** Edited files that something else has changed on disk. */
  readonly conflicts = new Set<string>();
  readonly folder: Batch["folder"];

  constructor(batch: Batch) {
    this.folder = batch.folder;
    this.add(batch);
  }

  add({ files, folder }: Batch): void {
    this.files = { blobs: new Map(this.files.blobs), loose: new Set(this.files.loose) };
    for (const { path, blob, handle } of files) {
      this.files.blobs.set(path, blob);
      if (handle) {
        this.handles.set(path, handle);
      }
      if (folder === undefined) {
        this.files.loose.add(path);
      }
    }
  }

  private replace(path: string, blob: Blob): void {
    this.files = { ...this.files, blobs: new Map(this.files.blobs).set(path, blob) };
  }

  get unsaved(): string[] {
    return [...this.documents].flatMap(([path, { text, saved }]) => (text === saved ? [] : [path]));
  }

  /** Undefined for a file that is not text, or cannot be read. */
  async edit(path: string): Promise<Document | undefined> {
    const blob = this.files.blobs.get(path);
    const read = this.documents.has(path) || !blob ? undefined : await readText(blob).catch(() => undefined);
    if (read !== undefined) {
      this.documents.set(path, { ...read, saved: read.text });
    }
    return this.documents.get(path);
  }

  create(path: string, text: string): Document {
    const document: Document = { text, encoding: "utf-8", hasMark: false };
    this.documents.set(path, document);
    return document;
  }

  /** Looks again at files on disk, and gives those that have changed. An edited text is left as it is. */
  async refresh(wanted: string[]): Promise<{ path: string; text?: string }[]> {
    const changed = [];
    for (const path of new Set(wanted.map((each) => findFile(this.files, each)?.path ?? each))) {
      const file = await this.handles
        .get(path)
        ?.getFile()
        .catch(() => undefined);
      if (file === undefined || stampOf(file) === stampOf(this.files.blobs.get(path))) {
        continue;
      }
      const document = this.documents.get(path);
      const text = document && (await readText(file).catch(() => undefined))?.text;
      this.replace(path, file);
      if (document && document.text !== document.saved && text !== document.saved) {
        this.conflicts.add(path);
      }
      changed.push({ path, text: text === document?.saved ? undefined : text });
    }
    return changed;
  }

  /** Looks for files that have come into the folder since it was opened. Returns whether there are any. */
  async rescan(): Promise<boolean> {
    const now = this.folder?.handle && (await readFolder(this.folder.handle).catch(() => undefined));
    const files = now?.files.filter(({ path }) => !this.files.blobs.has(path)) ?? [];
    if (files.length > 0) {
      this.add({ files, folder: this.folder });
    }
    return files.length > 0;
  }

  /** The text on disk, which from now on counts as the saved one. */
  async accept(path: string): Promise<string | undefined> {
    const document = this.documents.get(path);
    const blob = this.files.blobs.get(path);
    const read = blob && (await readText(blob));
    if (document && read) {
      Object.assign(document, { encoding: read.encoding, hasMark: read.hasMark, saved: read.text });
    }
    this.conflicts.delete(path);
    return read?.text;
  }

  private async hasChanged(handle: FileSystemFileHandle, document: Document): Promise<boolean> {
    const file = await handle.getFile().catch(() => undefined);
    return file !== undefined && (await readText(file))?.text !== (document.saved ?? "");
  }

  /** Writes a document in place where the browser allows that, and otherwise downloads it. */
  async save(path: string, resolve: () => Promise<Resolution>): Promise<"written" | "downloaded" | "cancelled"> {
    const document = this.documents.get(path) as Document;
    const folder = this.folder?.handle;
    const known =
      this.handles.get(path) ?? (folder && (await mayWrite(folder)) ? await fileIn(folder, path) : undefined);
    const handle = known ?? (canWriteInPlace() ? await chooseWhereToSave(fileName(path)) : undefined);
    if (handle === undefined && canWriteInPlace()) {
      return "cancelled";
    }
    const isWritable = handle !== undefined && (await mayWrite(handle));
    const resolution = isWritable && known && (await this.hasChanged(known, document)) ? await resolve() : undefined;
    if (resolution === "cancel") {
      return "cancelled";
    }
    const { text } = document;
    if (!isWritable || resolution === "download") {
      download(fileName(path), encode(document));
      document.saved = handle === undefined ? text : document.saved;
      return "downloaded";
    }
    await write(handle, encode(document));
    document.saved = text;
    this.handles.set(path, handle);
    this.conflicts.delete(path);
    this.replace(path, await handle.getFile());
    return "written";
  }
}

// The files that the page was given, by their paths. Both the page and its workers look things up here.

export interface FileSet {
  blobs: Map<string, Blob>;
  /** Files that were picked one by one, whose folders are not known. Each answers to its name in any folder. */
  loose: Set<string>;
}

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** A level of a project or an archive is named FILE#LEVEL. */
export function sourceFileOf(files: FileSet, path: string): string {
  return files.blobs.has(path) || !path.includes("#") ? path : path.slice(0, path.lastIndexOf("#"));
}

/** A path from the folder of a file, with "." and ".." folded away where they can be. */
export function resolve(file: string, relative: string): string {
  const names: string[] = [];
  for (const name of (folderOf(file) + relative).split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") {
      names.pop();
    } else if (name !== "." && name !== "") {
      names.push(name);
    }
  }
  return names.join("/");
}

export function findFile({ blobs, loose }: FileSet, wanted: string): { path: string; blob: Blob } | undefined {
  const path = !blobs.has(wanted) && loose.has(fileName(wanted)) ? fileName(wanted) : wanted;
  const blob = blobs.get(path);
  return blob && { path, blob };
}

// Undo and redo without limit. Only what differs is kept of each change, so that a long session stays small.

interface Difference {
  path: string;
  label: string;
  offset: number;
  removed: string;
  added: string;
}

export interface Revert {
  path: string;
  label: string;
  apply(text: string): string;
}

function differ(before: string, after: string): Pick<Difference, "offset" | "removed" | "added"> {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) {
    head++;
  }
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) {
    tail++;
  }
  // A slice would keep the whole text alive, and a clone does not.
  const middle = (text: string) => structuredClone(text.slice(head, text.length - tail));
  return { offset: head, removed: middle(before), added: middle(after) };
}

export class History {
  private readonly done: Difference[] = [];
  private readonly undone: Difference[] = [];

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  record(path: string, label: string, before: string, after: string): void {
    this.done.push({ path, label, ...differ(before, after) });
    this.undone.length = 0;
  }

  undo(): Revert | undefined {
    return reverse(this.done, this.undone);
  }

  redo(): Revert | undefined {
    return reverse(this.undone, this.done);
  }
}

function reverse(from: Difference[], to: Difference[]): Revert | undefined {
  const difference = from.pop();
  if (difference === undefined) {
    return undefined;
  }
  const { path, label, offset, removed, added } = difference;
  to.push({ path, label, offset, removed: added, added: removed });
  return { path, label, apply: (text) => text.slice(0, offset) + removed + text.slice(offset + added.length) };
}

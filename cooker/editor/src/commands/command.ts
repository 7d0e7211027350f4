// Everything that the user can ask for is a command, with a hotkey. Buttons and the searchable list are made of them.
import type { IconNode } from "lucide";

export interface Command {
  id: string;
  /** Short enough for a button. */
  label: string;
  /** What it does, in full. */
  title: string;
  group: string;
  /** Such as "Ctrl+Shift+Z". The first is shown. On a Mac, Ctrl stands for Command. */
  keys: string[];
  icon?: IconNode;
  /** Whether it suits the level that is open. By default it does. */
  isOffered?(): boolean;
  isEnabled?(): boolean;
  isActive?(): boolean;
  run(byKey?: boolean): unknown;
}

type Entry = Omit<Command, "group" | "keys"> & { keys: string };

export function group(name: string, shared: Pick<Command, "isOffered">, entries: Entry[]): Command[] {
  return entries.map((entry) => ({ ...shared, ...entry, group: name, keys: entry.keys.split(" ") }));
}

/** Digits, and letters under Alt, go by their place on the keyboard, since layouts give those other characters. */
export function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const placed = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? (altKey ? /^Key(\w)$/.exec(code)?.[1] : undefined);
  const name = placed ?? (key.length === 1 ? key.toUpperCase() : key);
  const isSymbol = /^[^A-Z0-9]$/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSymbol && "Shift", name]
    .filter(Boolean)
    .join("+");
}

export function chordText(chord: string): string {
  const names: Record<string, string> = {
    ...{ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc", Delete: "Del" },
    ...{ "Shift+": "⇧" },
    ...(navigator.platform.startsWith("Mac") ? { "Ctrl+": "⌘", "Alt+": "⌥" } : {}),
  };
  return Object.entries(names).reduce((text, [name, sign]) => text.replace(name, sign), chord);
}

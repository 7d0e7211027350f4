// Runs commands, from the keyboard, a button or the searchable list.
import { createElement } from "lucide";
import type { Editor } from "../editor.js";
import { chooseFrom } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { chordOf, chordText, type Command } from "./command.js";

const isOffered = (command: Command): boolean => command.isOffered?.() ?? true;
const isUsable = (command: Command): boolean => isOffered(command) && (command.isEnabled?.() ?? true);

/** The keys that a focused control needs for itself. */
function isForControl({ target, key }: KeyboardEvent, chord: string): boolean {
  const element = target as HTMLElement;
  if (element.matches("input:not([type=checkbox]), textarea, select")) {
    return !/^Ctrl\+(Shift\+)?[SOKE]$/.test(chord);
  }
  return element.matches("button, input") && (key === "Enter" || key === " ");
}

export class Commands {
  readonly all: Command[] = [];
  /** Keys that came while the last edit was still being built. They wait, so that typing ahead loses nothing. */
  private readonly ahead: KeyboardEvent[] = [];

  constructor(private readonly editor: Editor) {
    addEventListener("keydown", (event) => this.receive(event));
    editor.session.on(["status"], () => queueMicrotask(() => this.catchUp()));
  }

  get isWaiting(): boolean {
    return this.ahead.length > 0;
  }

  /** Differs whenever some button would look different. */
  get state(): string {
    return this.all.map((command) => [isOffered(command), isUsable(command), command.isActive?.()]).join();
  }

  get(id: string): Command {
    return this.all.find((command) => command.id === id) as Command;
  }

  run(command: Command, byKey = false): void {
    const { editor } = this;
    if (isUsable(command)) {
      if (editor.tool.isModal && command.id !== editor.tool.id && command.id !== "back" && command.group !== "Show") {
        editor.use();
      }
      editor.attempt(() => command.run(byKey));
      editor.viewport.redraw();
      editor.changed();
    }
  }

  private get mustWait(): boolean {
    return this.editor.session.isOutlining && !this.editor.tool.isModal;
  }

  private receive(event: KeyboardEvent): void {
    const chord = chordOf(event);
    const field = event.target as HTMLElement;
    if (document.querySelector("dialog[open]") || event.defaultPrevented) {
      return;
    }
    if (isForControl(event, chord) && !this.editor.tool.isModal) {
      return event.key === "Escape" ? this.editor.viewport.element.focus() : undefined;
    }
    if (field.matches("input, textarea")) {
      this.editor.viewport.element.focus(); // which commits what was typed there
    }
    const isBound = this.all.some((command) => command.keys.includes(chord) && isOffered(command));
    if (this.isWaiting || (this.mustWait && isBound)) {
      this.ahead.push(...(event.repeat ? [] : [event]));
      event.preventDefault();
    } else if (this.handle(event)) {
      event.preventDefault();
    }
  }

  private catchUp(): void {
    while (this.isWaiting && !this.mustWait) {
      this.handle(this.ahead.shift() as KeyboardEvent);
    }
  }

  private handle(event: KeyboardEvent): boolean {
    const { tool } = this.editor;
    const chord = chordOf(event);
    const command = this.all.find((each) => each.keys.includes(chord) && isOffered(each));
    let isTaken = false;
    this.editor.attempt(() => (isTaken = tool.key?.(event) ?? false));
    if (
      !isTaken &&
      command &&
      (!tool.isModal || command.id === "back" || chord.includes("Ctrl") || command.id === "play")
    ) {
      this.run(command, true);
    }
    return isTaken || command !== undefined;
  }

  async search(): Promise<void> {
    const describe = ({ title, group, keys }: Command) => ({ label: title, detail: group, keys: chordText(keys[0]) });
    const command = await chooseFrom("Search the actions", this.all.filter(isUsable), describe);
    if (command) {
      this.run(command, true);
    }
  }

  /** It shows the command's hotkey. After a click, keys go to the view again. */
  button(command: Command, label = command.label): HTMLElement {
    const button = h(
      "button",
      {
        title: `${command.title} (${chordText(command.keys[0])})`,
        disabled: !isUsable(command),
        ariaPressed: command.isActive ? String(command.isActive()) : null,
        onclick: (event: MouseEvent) => {
          if (event.detail > 0) {
            this.editor.viewport.element.focus();
          }
          this.run(command);
        },
      },
      command.icon && createElement(command.icon, { "aria-hidden": "true" }),
      h("span", {}, label),
      h("kbd", {}, chordText(command.keys[0])),
    );
    return Object.assign(button, { id: `do-${command.id}` });
  }

  buttons(group: string): HTMLElement[] {
    return this.all.filter((each) => each.group === group && isOffered(each)).map((each) => this.button(each));
  }
}

// The text itself, to read or to mend by hand.
import type { Editor } from "../editor.js";
import { offsetOf } from "../model/json-text.js";

const TYPING_PAUSE_MILLISECONDS = 500;

export class SourceView {
  private timer = 0;

  constructor(
    private readonly editor: Editor,
    private readonly area: HTMLTextAreaElement,
  ) {
    area.oninput = () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.commit(), TYPING_PAUSE_MILLISECONDS);
    };
    area.onchange = () => this.commit();
    editor.session.on(["text"], () => this.refresh());
  }

  get isShown(): boolean {
    return !this.area.hidden;
  }

  set isShown(isShown: boolean) {
    this.area.hidden = !isShown;
    this.refresh();
  }

  /** A text area ends all its lines with a line feed, whatever the file does. */
  private get text(): string {
    return (this.editor.session.text ?? "").replaceAll("\r\n", "\n");
  }

  private refresh(): void {
    if (this.isShown && this.area.value !== this.text) {
      this.area.value = this.text;
    }
  }

  private commit(): void {
    const { session } = this.editor;
    clearTimeout(this.timer);
    if (this.area.value !== this.text) {
      const text = session.text?.includes("\r\n") ? this.area.value.replaceAll("\n", "\r\n") : this.area.value;
      session.commit({ label: "Typing", text });
    }
  }

  goTo(line: number, column: number): void {
    this.isShown = true;
    this.area.focus();
    this.area.setSelectionRange(offsetOf(this.area.value, line, column), offsetOf(this.area.value, line + 1, 1));
    this.area.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.area).lineHeight);
  }
}

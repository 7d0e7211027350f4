// Makes elements. Text only ever goes in as text, so nothing from a file can become markup.

export type Child = Node | string | false | null | undefined | Child[];

const flatten = (children: Child[]) => (children as unknown[]).flat(Infinity).filter(Boolean) as (Node | string)[];

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...flatten(children));
  return Object.assign(element, properties);
}

let isPressed = false;
addEventListener("pointerdown", () => (isPressed = true), true);
["pointerup", "pointercancel"].forEach((type) => addEventListener(type, () => (isPressed = false), true));

/** A part of the page that is made again, in the next frame, whenever what it shows may have changed. */
export class Panel {
  private isDue = false;
  private shown: unknown[] = [];

  constructor(
    private readonly element: HTMLElement,
    private readonly render: () => Child,
    /** If given, it is made again only when one of these values is another. */
    private readonly dependsOn?: () => unknown[],
  ) {}

  get isCurrent(): boolean {
    return !this.isDue;
  }

  refresh(): void {
    if (!this.isDue) {
      this.isDue = true;
      requestAnimationFrame(() => this.update());
    }
  }

  /** Replacing what is being typed in or clicked would lose the typing or the click. */
  private get isInUse(): boolean {
    const focused = this.element.querySelector<HTMLInputElement>("input:focus:not([type=checkbox])");
    return (
      (focused !== null && focused.value !== focused.defaultValue) || (isPressed && this.element.matches(":hover"))
    );
  }

  private update(): void {
    this.isDue = false;
    const values = this.dependsOn?.() ?? [{}];
    if (values.length === this.shown.length && values.every((value, index) => value === this.shown[index])) {
      return;
    }
    if (this.isInUse) {
      return this.refresh();
    }
    const fresh = h("div", {}, this.render());
    if (this.dependsOn === undefined && fresh.innerHTML === this.element.innerHTML) {
      return;
    }
    const focused = this.element.querySelector(":focus")?.id;
    this.shown = values;
    this.element.replaceChildren(...fresh.childNodes);
    const successor = focused ? document.getElementById(focused) : null;
    successor?.focus({ preventScroll: true });
    if (successor instanceof HTMLInputElement) {
      successor.select();
    }
    this.element.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
  }
}

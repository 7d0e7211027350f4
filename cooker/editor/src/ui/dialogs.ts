// Questions that need an answer before anything else is done.
import { h } from "./dom.js";

const MOST_ROWS = 200;

function show<Answer>(dialog: HTMLDialogElement, answer: () => Answer): Promise<Answer> {
  document.body.append(dialog);
  dialog.showModal();
  dialog.onpointerdown = ({ target }) => target === dialog && dialog.close();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(answer());
    };
  });
}

/** The first answer is the default. Undefined if the question is dismissed. */
export function ask<Answer extends string>(title: string, text: string, answers: Record<Answer, string>) {
  const buttons = Object.entries<string>(answers).map(([value, label]) => h("button", { value }, label));
  const form = h("form", { method: "dialog" }, h("h2", {}, title), h("p", {}, text), h("footer", {}, buttons));
  const dialog = h("dialog", { className: "question", ariaLabel: title }, form);
  return show(dialog, () => (dialog.returnValue || undefined) as Answer | undefined);
}

interface Row {
  label: string;
  detail?: string;
  keys?: string;
}

/** A list that narrows as words are typed. With `invent`, what is typed may itself be the choice. */
export function chooseFrom<Item>(
  title: string,
  items: Item[],
  describe: (item: Item) => Row,
  invent?: (text: string) => Item,
) {
  const input = h("input", {
    placeholder: title,
    ariaLabel: title,
    role: "combobox",
    ariaExpanded: "true",
    spellcheck: false,
  });
  const list = h("ul", { role: "listbox" });
  const dialog = h("dialog", { className: "chooser", ariaLabel: title }, input, list);
  let matches: Item[] = [];
  let current = 0;
  let chosen: Item | undefined;
  const choose = (item: Item | undefined) => {
    chosen = item;
    dialog.close();
  };
  const rowOf = (item: Item, index: number) => {
    const { label, detail, keys } = describe(item);
    const properties = {
      id: `choice-${index}`,
      role: "option",
      ariaSelected: String(index === current),
      onclick: () => choose(item),
    };
    return h("li", properties, h("span", {}, label), h("small", {}, detail), keys && h("kbd", {}, keys));
  };
  const render = () => {
    const typed = input.value.trim();
    const words = typed.toLowerCase().split(/\s+/);
    const fits = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const ranked = [
      items.filter((item) => fits(describe(item).label)),
      items.filter((item) => fits(Object.values(describe(item)).join(" "))),
    ];
    matches = [...new Set([...ranked.flat(), ...(invent && typed ? [invent(typed)] : [])])].slice(0, MOST_ROWS);
    list.replaceChildren(...(matches.length > 0 ? matches.map(rowOf) : [h("li", {}, "Nothing matches.")]));
    list.children[current]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", `choice-${current}`);
  };
  input.oninput = () => {
    current = 0;
    render();
  };
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step !== undefined) {
      current = (current + step) % Math.max(matches.length, 1);
      render();
    } else if (event.key === "Enter") {
      choose(matches[current]);
    }
    return step === undefined && event.key !== "Enter";
  };
  render();
  return show(dialog, () => chosen);
}

/** The element for each kind of menu item. It is made once and then updated, so that focus, drags and typing last. */
import type { Item } from "../protocol";
import { draw, icon, make, setText } from "./dom";
import { inMenu, send } from "./engine";
import { say } from "./wording";

export interface Widget {
  element: HTMLElement;
  /** What takes the focus, if anything does. */
  control: HTMLElement | undefined;
  update(item: Item): void;
}

/** Where the worker puts what a player has chosen. The player knows only the rest of such a path. */
const WORKER_FOLDER = /^\/(games|chosen|data\/agevm\/(patches|fonts))\//m;

function detailOf({ kind, label, detail }: Item): string {
  if (kind === "quote" || !WORKER_FOLDER.test(detail)) return detail;
  const path = detail.replace(WORKER_FOLDER, "");
  return path === label ? "" : path;
}

/** A picture is asked for when it scrolls into sight, as each may mean reading a save. */
const pictureWatcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      pictureWatcher.unobserve(target);
      send({ kind: "picture", picture: (target as HTMLElement).dataset.picture ?? "" });
    }
  },
  { rootMargin: "50%" },
);

export function showPicture(picture: string, image: ImageData): void {
  for (const canvas of document.querySelectorAll<HTMLCanvasElement>(`canvas[data-picture="${picture}"]`))
    draw(canvas, image);
}

function updatePicture(canvas: HTMLCanvasElement, picture: string): void {
  if ((canvas.dataset.picture ?? "") === picture) return;
  canvas.getContext("2d")?.reset();
  pictureWatcher.unobserve(canvas);
  delete canvas.dataset.picture;
  if (!picture) return;
  canvas.dataset.picture = picture;
  pictureWatcher.observe(canvas);
}

function makeInput(type: string, oninput: (input: HTMLInputElement, event: Event) => void): HTMLInputElement {
  const input = Object.assign(make("input"), { type });
  input.oninput = (event) => oninput(input, event);
  return input;
}

/** The app may amend what is typed, but must not disturb an input method that is composing, or undo newer typing. */
function makeField(menu: number, index: number): [HTMLInputElement, (item: Item) => void] {
  let isComposing = false;
  let isEditing = false;
  const commit = (): void => {
    isEditing = true;
    if (!isComposing) inMenu(menu, "set_text", index, input.value);
  };
  const input = Object.assign(makeInput("text", commit), {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  let amended = "";
  let settle = 0;
  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => {
    isComposing = false;
    commit();
  });
  input.onkeydown = (event) => {
    // Safari sends the Enter that ends a composition after it, with this key code.
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229 && !event.repeat)
      inMenu(menu, "activate", index);
  };
  const adopt = (): void => {
    isEditing = false;
    if (!isComposing && input.value !== amended) input.value = amended;
  };
  const update = (item: Item): void => {
    input.placeholder = item.label;
    input.ariaLabel = item.label || say("Name");
    amended = item.text;
    clearTimeout(settle);
    if (isEditing) settle = setTimeout(adopt, 400);
    else adopt();
  };
  return [input, update];
}

export function makeWidget(kind: Item["kind"], menu: number, index: number): Widget {
  const label = make("span", "label");
  const detail = make("span", "detail");
  const value = make("span", "value");
  const words = make("span", "words", label, detail);
  const canvas = kind === "card" || kind === "picture" ? make("canvas") : undefined;
  const button = (className: string, ...children: Node[]): HTMLButtonElement =>
    Object.assign(make("button", className, ...children), { onclick: () => inMenu(menu, "activate", index) });

  const widget = (element: HTMLElement, control?: HTMLElement, more?: (item: Item) => void): Widget => {
    control?.addEventListener("focus", () => inMenu(menu, "focus", index));
    const update = (item: Item): void => {
      setText(label, item.label);
      setText(detail, detailOf(item));
      setText(value, item.text);
      element.classList.toggle("primary", item.primary);
      element.classList.toggle("warning", item.warning && !item.primary);
      control?.toggleAttribute("disabled", item.disabled);
      if (canvas) updatePicture(canvas, item.picture);
      more?.(item);
    };
    return { element, control, update };
  };

  switch (kind) {
    case "heading":
      return widget(make("h3", "", label));
    case "paragraph":
      return widget(make("p", kind, label, detail));
    case "picture":
      return widget(make("figure", kind, canvas ?? "", words));
    case "progress": {
      const bar = make("progress");
      return widget(make("label", kind, label, bar, detail), undefined, (item) => {
        if (item.limit > 0) bar.value = item.value / item.limit;
        else bar.removeAttribute("value");
      });
    }
    case "button":
    case "link":
    case "card": {
      const element = canvas ? button(kind, canvas, words) : button(kind, words, value);
      return widget(element, element);
    }
    case "quote": {
      // The text is outside the button, where it can be selected.
      const more = Object.assign(button("", icon("more")), { ariaLabel: say("More") });
      return widget(make("article", kind, words, more), more);
    }
    case "toggle": {
      const input = Object.assign(
        makeInput("checkbox", ({ checked }) => inMenu(menu, "set_value", index, Number(checked))),
        { role: "switch" },
      );
      return widget(make("label", kind, words, input), input, (item) => (input.checked = item.value !== 0));
    }
    case "slider": {
      const input = makeInput("range", ({ valueAsNumber }) => inMenu(menu, "set_value", index, valueAsNumber));
      return widget(make("label", kind, words, input, value), input, (item) => {
        Object.assign(input, { max: item.limit, ariaValueText: item.text || null });
        if (!input.matches(":active")) input.valueAsNumber = item.value;
      });
    }
    case "choice": {
      const select = Object.assign(make("select"), {
        onchange: () => inMenu(menu, "set_value", index, select.selectedIndex),
      });
      return widget(make("label", kind, words, select), select, (item) => {
        if (select.textContent !== item.choices.join(""))
          select.replaceChildren(...item.choices.map((text) => new Option(text)));
        select.selectedIndex = item.value;
      });
    }
    case "field": {
      const [input, update] = makeField(menu, index);
      return widget(make("div", kind, input, detail), input, update);
    }
  }
}

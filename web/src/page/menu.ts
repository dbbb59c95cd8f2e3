/** Shows the app's open menu, which app/menu.h describes. A page stays in sight under the dialogs that it opens. */
import type { Item, Menu } from "../protocol";
import { byId, make, setText } from "./dom";
import { inMenu } from "./engine";
import { makeWidget, type Widget } from "./items";
import { say } from "./wording";

let topmost: Menu | null = null;

export const openMenu = (): Menu | null => topmost;

const shapeOf = (items: Item[]): string => items.map((item) => item.kind + item.beside).join();

/** A game's own dialogs come with no title. */
function titleOf({ title, name, items }: Menu): string {
  if (title || name !== "dialog") return title || say("Menu");
  return items.some((item) => item.kind === "field") ? say("Name") : say("Message");
}

/** Cards that follow each other make a grid, and buttons share a row as they ask. */
function arrange(items: Item[], widgets: Widget[]): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  items.forEach(({ kind, beside }, index) => {
    const { element } = widgets[index] as Widget;
    if (kind === "card" ? items[index - 1]?.kind === kind : beside) blocks.at(-1)?.append(element);
    else if (kind === "card") blocks.push(make("div", "cards", element));
    else if (kind === "button" || items[index + 1]?.beside) blocks.push(make("div", "row", element));
    else blocks.push(element);
  });
  return blocks;
}

/** A place for a menu: there is one for pages and one for dialogs. */
class Panel {
  private shown: Menu | null = null;
  private widgets: Widget[] = [];
  /** How far each menu was scrolled, for when the player comes back to it. */
  private readonly scrolled = new Map<number, number>();
  private readonly list: HTMLElement;

  constructor(
    readonly element: HTMLElement,
    private readonly scroller: HTMLElement,
  ) {
    this.list = this.part(".items");
  }

  private part(selector: string): HTMLElement {
    return this.element.querySelector(selector) as HTMLElement;
  }

  /** Keeps a field that is being typed in where it is: taking it out of the document would end a composition. */
  private rebuild({ id, items }: Menu, old: Item[]): void {
    const { list, widgets } = this;
    this.widgets = items.map(
      ({ kind }, index) => (old[index]?.kind === kind && widgets[index]) || makeWidget(kind, id, index),
    );
    const blocks = arrange(items, this.widgets);
    const kept = blocks.findIndex((block) => block.matches(".field") && block.parentNode === list);
    const field = blocks[kept];
    for (const block of [...list.children]) if (block !== field) block.remove();
    if (field) list.prepend(...blocks.slice(0, kept));
    list.append(...blocks.slice(kept + 1));
  }

  hide(): void {
    if (this.shown) this.scrolled.set(this.shown.id, this.scroller.scrollTop);
    this.shown = null;
    this.element.hidden = true;
    this.element.dataset.name = "";
    this.list.replaceChildren();
  }

  show(menu: Menu): void {
    const isNew = menu.id !== this.shown?.id;
    const old = isNew ? [] : (this.shown?.items ?? []);
    if (isNew) this.hide();
    this.shown = menu;
    this.element.hidden = false;
    this.element.dataset.name = menu.name;
    this.element.classList.toggle("wide", menu.isWide);
    // A finger cannot wait out a menu that takes any input, as a tap is input too.
    const back = menu.capturesInput ? say("Cancel") : menu.back;
    setText(this.part("h2"), titleOf(menu));
    setText(this.part(".back span"), back);
    this.part(".back").hidden = back === "";
    if (isNew || shapeOf(old) !== shapeOf(menu.items)) this.rebuild(menu, old);
    for (const [index, item] of menu.items.entries()) this.widgets[index]?.update(item);
    if (isNew) this.scroller.scrollTop = this.scrolled.get(menu.id) ?? 0;
  }

  focus({ focus, name }: Menu): void {
    (this.widgets[focus]?.control ?? this.element).focus({ preventScroll: name === "library" });
  }
}

const page = new Panel(byId("menu"), byId("pages"));
const dialog = new Panel(byId("dialog"), byId("dialog"));

export function showMenu(menu: Menu | null): void {
  const before = topmost;
  const panel = menu?.isDialog ? dialog : page;
  const hadFocus = panel.element.contains(document.activeElement);
  topmost = menu;
  document.body.dataset.menu = menu?.name ?? "";
  byId("game").inert = menu !== null;
  byId("pages").inert = panel === dialog;
  if (!menu?.hasPage) page.hide();
  if (!menu?.isDialog) dialog.hide();
  if (!menu) {
    byId("screen").focus({ focusVisible: false } as FocusOptions);
    return;
  }
  panel.show(menu);
  const isNew = menu.id !== before?.id;
  if (isNew ? menu.name !== "library" || before !== null : hadFocus && !panel.element.contains(document.activeElement))
    panel.focus(menu);
}

export function goBack(): void {
  if (topmost) inMenu(topmost.id, "back");
}

byId("shade").addEventListener("click", ({ target, currentTarget }) => {
  if (target === currentTarget && !topmost?.isModal && !topmost?.capturesInput) goBack();
});

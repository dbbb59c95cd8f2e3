/** Shows the app's open menu, which app/menu.h describes. */
import type { Item, Menu } from "../protocol";
import { byId, make, setText } from "./dom";
import { makeWidget, type Widget } from "./items";
import { say } from "./wording";

const panel = byId("menu");
const scroller = byId("pages");
const backLabel = byId("menu-back").appendChild(make("span"));
let shown: Menu | null = null;
let widgets: Widget[] = [];
/** How far each menu was scrolled, for when the player comes back to it. */
const scrolled = new Map<number, number>();

export const openMenu = (): Menu | null => shown;

const shapeOf = (items: Item[]): string => items.map((item) => item.kind + item.beside).join();

/** A game's own dialogs come with no title. */
function titleOf({ title, name, items }: Menu): string {
  if (title || name !== "dialog") return title || say("Menu");
  return items.some((item) => item.kind === "field") ? say("Name") : say("Message");
}

/** Cards that follow each other make a grid, and buttons share a row as they ask. */
function arrange(items: Item[]): HTMLElement[] {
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

/** Keeps a field that is being typed in where it is: taking it out of the document would end a composition. */
function rebuild({ id, items }: Menu, old: Item[]): void {
  const list = byId("menu-items");
  widgets = items.map(
    ({ kind }, index) => (old[index]?.kind === kind && widgets[index]) || makeWidget(kind, id, index),
  );
  const blocks = arrange(items);
  const kept = blocks.findIndex((block) => block.matches(".field") && block.parentNode === list);
  const field = blocks[kept];
  for (const block of [...list.children]) if (block !== field) block.remove();
  if (field) list.prepend(...blocks.slice(0, kept));
  list.append(...blocks.slice(kept + 1));
}

export function showMenu(menu: Menu | null): void {
  const before = shown;
  const isNew = menu?.id !== before?.id || menu?.name !== before?.name;
  const hadFocus = panel.contains(document.activeElement);
  if (before && isNew) scrolled.set(before.id, scroller.scrollTop);
  shown = menu;
  Object.assign(document.body.dataset, { menu: menu?.name ?? "", layout: menu?.isDialog ? "dialog" : "page" });
  byId("game").inert = menu !== null;
  panel.hidden = menu === null;
  if (!menu) {
    scrolled.clear();
    byId("menu-items").replaceChildren();
    byId("screen").focus({ focusVisible: false } as FocusOptions);
    return;
  }

  panel.role = menu.isDialog ? "dialog" : null;
  setText(byId("menu-title"), titleOf(menu));
  setText(backLabel, menu.back);
  byId("menu-back").hidden = menu.back === "";
  const old = isNew ? [] : (before?.items ?? []);
  if (isNew || shapeOf(old) !== shapeOf(menu.items)) rebuild(menu, old);
  for (const [index, item] of menu.items.entries()) widgets[index]?.update(item);

  if (isNew) scroller.scrollTop = scrolled.get(menu.id) ?? 0;
  const wantsFocus = isNew
    ? menu.name !== "library" || before !== null
    : hadFocus && !panel.contains(document.activeElement);
  if (wantsFocus) (widgets[menu.focus]?.control ?? panel).focus({ preventScroll: menu.name === "library" });
}

/** Moving through the page's controls with the arrow keys or a gamepad. */
import { byId } from "./dom";
import { openQuestion } from "./messages";

/** In the order of AgeNavigation. */
export const NAVIGATIONS = [
  "ArrowUp",
  "ArrowRight",
  "ArrowDown",
  "ArrowLeft",
  "Next",
  "Previous",
  "PageUp",
  "PageDown",
  "Home",
  "End",
  "Accept",
];

const SLIDER_STEPS = 20;
const PAGE_OF_CONTROLS = 6;

/** Returns whether `control` has a value that left and right change. */
function adjust(control: Element | null, direction: number): boolean {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + direction + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && control.type === "range") {
    control.valueAsNumber += direction * Math.ceil(Number(control.max) / SLIDER_STEPS);
  } else {
    return false;
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  return true;
}

/** The nearest of the controls in the next row above or below. */
function acrossRows(controls: HTMLElement[], from: HTMLElement, direction: number): HTMLElement | undefined {
  const box = (control: HTMLElement): DOMRect => (control.closest("label, article") ?? control).getBoundingClientRect();
  const origin = box(from);
  let nearest: HTMLElement | undefined;
  let least = Infinity;
  for (const control of controls) {
    const { top, bottom, left } = box(control);
    const gap = direction > 0 ? top - origin.bottom : origin.top - bottom;
    const isInHeader = control.matches(".back"); // which stays in sight, but comes before everything
    const distance = isInHeader
      ? direction < 0 && control !== from
        ? 1e9
        : Infinity
      : gap < -1
        ? Infinity
        : 100 * gap + Math.abs(left - origin.left);
    if (distance < least) [nearest, least] = [control, distance];
  }
  return nearest;
}

export function navigate(navigation: string): void {
  const all = (openQuestion() ?? byId(byId("dialog").hidden ? "pages" : "dialog")).querySelectorAll<HTMLElement>(
    ":is(button, input, select):enabled, a",
  );
  const controls = [...all].filter((control) => control.offsetParent !== null);
  const current = document.activeElement as HTMLElement;
  const at = controls.indexOf(current);
  const direction = /Right|Down|Next|End|Accept/.test(navigation) ? 1 : -1;
  if (
    at >= 0 &&
    /Left|Right|Accept/.test(navigation) &&
    !(navigation === "Accept" && current.matches("input")) &&
    adjust(current, direction)
  )
    return;
  if (at >= 0 && navigation === "Accept") {
    current.click();
    return;
  }

  const distance = /Home|End/.test(navigation) ? controls.length : /Page/.test(navigation) ? PAGE_OF_CONTROLS : 1;
  const inOrder = controls[at < 0 ? 0 : Math.max(0, Math.min(controls.length - 1, at + direction * distance))];
  const next = at >= 0 && /ArrowUp|ArrowDown/.test(navigation) ? acrossRows(controls, current, direction) : inOrder;
  next?.focus({ focusVisible: true } as FocusOptions);
}

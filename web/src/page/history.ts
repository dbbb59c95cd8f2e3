/**
 * The browser's Back, which on a phone is an easy swipe, goes back in the menus or opens the game's. For that, the
 * history has one more entry wherever the library is not on top.
 */
import { web } from "./engine";
import { goBack, openMenu } from "./menu";
import { openQuestion } from "./messages";

let hasEntry = false;

export function followHistory(isAtLibrary: boolean): void {
  if (isAtLibrary || hasEntry) return;
  history.pushState(null, "");
  hasEntry = true;
}

addEventListener("popstate", () => {
  hasEntry = false;
  const question = openQuestion();
  if (question) question.close();
  else if (openMenu()?.name === "library") history.back();
  else if (openMenu()) goBack();
  else web("command", "menu");
  if (question || openMenu()?.isModal) followHistory(openMenu()?.name === "library"); // no other menu will follow
});

/** The page's end of the worker. */
import type { AppCalls, Request, WebCalls } from "../protocol";
import { byId } from "./dom";

export const worker = new Worker(ASSETS.worker);

/** What a player waits for, unlike a move of the pointer. */
const AWAITED = /^(start|demo|export|store|chosen|found|restore|activate|set_value|set_text|back|command|key)$/;
let unanswered = 0;

/** The style sheet shows a bar once the page has been busy for long enough to notice. */
function countAnswers(change: number): void {
  unanswered += change;
  byId("busy").hidden = unanswered === 0;
}

export const hearEcho = (): void => countAnswers(-1);

export function send(request: Request, ...transfer: Transferable[]): void {
  worker.postMessage(request, transfer);
  if (!AWAITED.test("name" in request ? request.name : request.kind)) return;
  worker.postMessage({ kind: "echo" });
  countAnswers(1);
}

export function app<Name extends keyof AppCalls>(name: Name, ...values: AppCalls[Name]): void {
  send({ kind: "app", name, values });
}

/** A call that is meant for one menu, and no other that may have taken its place. */
export function inMenu<Name extends keyof AppCalls>(menu: number, name: Name, ...values: AppCalls[Name]): void {
  send({ kind: "app", name, values, menu });
}

export function web<Name extends keyof WebCalls>(name: Name, ...values: WebCalls[Name]): void {
  send({ kind: "web", name, values });
}

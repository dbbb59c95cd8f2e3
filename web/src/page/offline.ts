/** The page's side of service-worker.ts, of installing, and of asking the browser to keep our storage. */
import { byId } from "./dom";
import { tell } from "./messages";

/** The first page should not compete with these downloads, and somebody who only looks should not pay for them. */
const IDLE_MS = 3000;

let installPrompt: (Event & { prompt?(): void }) | undefined;
let registration: ServiceWorkerRegistration | undefined;

/** Has the demo and the fonts kept as well. */
export function completeCache(): void {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("complete"));
}

function showPersistence(isGranted: boolean): void {
  byId("persistent").hidden = !isGranted;
  byId("evictable").hidden = isGranted;
}

export function keepStorage(): void {
  navigator.storage?.persist?.().then(showPersistence, () => {});
}

export function install(): void {
  installPrompt?.prompt?.();
  byId("install").hidden = true;
}

export function update(): void {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  registration?.waiting?.postMessage("update");
}

async function register(): Promise<void> {
  navigator.serviceWorker.onmessage = ({ data }) => {
    if (data === "complete") byId("offline").hidden = false;
    else tell("Update agevm", "Close agevm's other tabs first.");
  };
  const current = await navigator.serviceWorker.register("service-worker.js");
  const offerUpdate = (): void => {
    byId("update").hidden = !(current.waiting && current.active);
    if (current.installing) current.installing.onstatechange = offerUpdate;
  };
  registration = current;
  current.onupdatefound = offerUpdate;
  offerUpdate();
  const savesData = (navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
  if (!savesData) setTimeout(completeCache, IDLE_MS);
}

addEventListener("beforeinstallprompt", (event) => {
  installPrompt = event;
  byId("install").hidden = false;
});
addEventListener("appinstalled", completeCache);
navigator.storage?.persisted?.().then(showPersistence, () => {});
register().catch(() => {}); // a private window may have no service workers, and then only works online

/** Speaking to the page. */
import type { WorkerEvent } from "../protocol";

export function post(event: WorkerEvent): void {
  postMessage(event);
}

/** Shows `text` with a bar until `work` is over. `work` reports the fraction that is done, if it can. */
export async function withProgress<T>(
  text: string,
  work: (report: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  let shown = 0;
  post({ kind: "progress", text });
  try {
    return await work((fraction) => {
      if (fraction - shown < 0.005) return;
      shown = fraction;
      post({ kind: "progress", text, fraction });
    });
  } finally {
    shown = Infinity; // parts of work that has failed may still report
    post({ kind: "progress", text: "" });
  }
}

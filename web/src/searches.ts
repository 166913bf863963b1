// Runs the library's searches in workers, so that the page never waits for one.

import type { Finding } from "../api";
import type { Calls, Order, Reply } from "./worker";

/** An unwanted search gets this long to end by itself, which saves starting another worker. */
const GRACE_MS = 60;
/** Chromium lets a busy worker run on for this long after it is terminated. */
const LINGER_MS = 2000;
/** With more workers lingering than this, a search first waits to see if the edits have paused. */
const MOST_LINGERING = 2;
const PAUSE_MS = 250;
const MOST_IDLE = 2;

const idle: Worker[] = [];
let lingering = 0;
let compiled: WebAssembly.Module;

function spawn(): Worker {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(compiled satisfies Order);
  return worker;
}

export function prepareSearches(module: WebAssembly.Module): void {
  compiled = module;
  idle.push(spawn());
}

/** A warm worker. Another is started at once, so that the next edit finds one too. */
function take(): Worker {
  const worker = idle.pop() ?? spawn();
  if (idle.length === 0) idle.push(spawn());
  return worker;
}

function terminate(worker: Worker): void {
  worker.terminate();
  lingering += 1;
  setTimeout(() => lingering--, LINGER_MS);
}

/** One search at a time: a new one cancels the last, whose promise then never settles. */
export class Search {
  private stop: () => void = () => {};

  cancel(): void {
    this.stop();
    this.stop = () => {};
  }

  run<K extends keyof Calls>(
    name: K,
    args: Parameters<Calls[K]>,
    report: (finding: Finding) => void = () => {},
  ): Promise<ReturnType<Calls[K]>> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const start = (): void => {
        const worker = take();
        let overdue: number | undefined;
        const end = (isReusable: boolean, settle: () => void): void => {
          clearTimeout(overdue);
          if (isReusable && idle.length < MOST_IDLE) idle.push(worker);
          else worker.terminate();
          if (overdue !== undefined) return;
          this.stop = () => {};
          settle();
        };
        this.stop = () => {
          overdue = setTimeout(() => {
            worker.onmessage = null;
            terminate(worker);
          }, GRACE_MS);
        };
        worker.onerror = () => end(false, () => reject(new Error("the search could not start")));
        worker.onmessage = ({ data }: MessageEvent<Reply>) => {
          if ("result" in data) end(true, () => resolve(data.result as ReturnType<Calls[K]>));
          else if ("thrown" in data) end(!data.isBroken, () => reject(data.thrown));
          else if (overdue === undefined) report(data.finding);
        };
        worker.postMessage({ name, args } satisfies Order);
      };
      if (lingering <= MOST_LINGERING) return start();
      const waiting = setTimeout(start, PAUSE_MS);
      this.stop = () => clearTimeout(waiting);
    });
  }
}

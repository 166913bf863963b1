// A worker: an instance of the library that runs one call at a time.

import type { Finding } from "../api";
import * as library from "../pkg/sudoku.js";
import { asProblem } from "./problem";

const calls = {
  read: library.read,
  write: library.write,
  solve: library.solve,
  hint: library.hint,
  generate: library.generate,
  replay: library.replay,
  analyse: (state: string, seconds: number): void =>
    library.analyse(state, seconds, (finding: Finding) => reply({ finding })),
};

export type Calls = typeof calls;
export type Order = WebAssembly.Module | { name: keyof Calls; args: unknown[] };
export type Reply =
  { finding: Finding } | { result: unknown } | { thrown: unknown; isBroken: boolean };

const reply = (message: Reply): void => postMessage(message);
let ready: Promise<unknown> | undefined;

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  if (!("name" in data)) {
    ready = library.default({ module_or_path: data });
    return;
  }
  try {
    await ready;
    reply({ result: Reflect.apply(calls[data.name], undefined, data.args) });
  } catch (thrown) {
    // After a trap, such as running out of memory, the instance cannot be trusted.
    reply({ thrown: asProblem(thrown), isBroken: thrown instanceof Error });
  }
});

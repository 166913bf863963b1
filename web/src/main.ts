// Compiles the library once, for this thread's quick calls and for the workers' searches.

import init from "../pkg/sudoku.js";
import { start } from "./app";
import { part } from "./dom";
import { complain } from "./notice";
import { prepareSearches } from "./searches";

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("sudoku.wasm", import.meta.url));
  if (!response.ok) throw new Error(`sudoku.wasm could not be loaded (${response.status})`);
  // Compiling as it arrives needs a media type that not every server knows.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

addEventListener("error", ({ error }) => error && complain(error));
addEventListener("unhandledrejection", ({ reason }) => complain(reason));
try {
  const module = await compile();
  prepareSearches(module);
  await init({ module_or_path: module });
  start();
  part("loading").remove();
  performance.mark("ready");
} catch (thrown) {
  complain(thrown);
}

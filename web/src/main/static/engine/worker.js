/**
 * A Web Worker that runs the engine. Its first message is the WebAssembly, and each later one a question. It replies
 * with the service's messages, or with `{"crash": why}`, after which it must not be asked again.
 */

import { load } from "./runtime.js";

/** @type {ReturnType<typeof load> | undefined} */
let engine;

/**
 * Java allows a weak reference to null, and JavaScript does not.
 * @param {import("./runtime.js").Imports} imports
 */
function installImports({ teavm }) {
  const create = teavm.createWeakRef;
  teavm.createWeakRef = (value, ...rest) => (value === null ? { deref: () => undefined } : create(value, ...rest));
}

/** @param {string} why */
const crash = (why) => postMessage(JSON.stringify({ crash: why }));

/** @param {{ route: string, question: string }} asked */
async function answer({ route, question }) {
  let exports;
  try {
    exports = (await engine)?.exports;
  } catch (error) {
    crash(`The engine cannot start (${error}). Is engine/engine.wasm whole, and does the host allow it to run?`);
  }
  try {
    exports?.answer(route, question, (message) => postMessage(message));
  } catch (error) {
    // Java cannot catch these, and most often they say that the stack or the memory is full.
    crash(`The browser stopped the engine (${error}). The command line can take larger problems than the page.`);
  }
}

addEventListener("message", ({ data }) => {
  if (engine) answer(data);
  else engine = load(data, { installImports });
});

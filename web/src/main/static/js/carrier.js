/** Carries questions to the engine, in Web Workers. It takes the place of the served page's file of this name. */

import { EngineWorker } from "./engine-worker.js";

/** As many questions as the server works on at once. Each may fill its own tables. */
const MOST_WORKERS = 4;

/** @type {EngineWorker[]} the one that was busy last comes last */
const idle = [];

/** @type {(() => void)[]} questions that wait for their turn */
const queue = [];

let busy = 0;

/** @type {Promise<ArrayBuffer> | undefined} */
let engine;

/** Loads the engine once for all workers. A host need not know its media type. */
function download() {
  engine ??= fetch(new URL("../engine/engine.wasm", import.meta.url)).then((response) => {
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
  });
  return engine;
}

/**
 * A worker remembers some answers, such as the solution being watched, so a route goes back to its last one.
 * @param {string} route
 * @param {ArrayBuffer} module
 */
function workerFor(route, module) {
  const last = idle.findLastIndex((worker) => worker.lastRoute === route);
  return idle.splice(last, 1)[0] ?? new EngineWorker(module);
}

/** @type {import("./service.js").Carrier} */
export async function carry(route, question, signal, progress) {
  let module;
  try {
    module = await download();
  } catch (error) {
    engine = undefined;
    return { error: { message: `The page could not load engine/engine.wasm (${error}).`, passing: true } };
  }
  if (busy < MOST_WORKERS) busy++;
  else await new Promise((resolve) => queue.push(() => resolve(undefined)));
  try {
    signal.throwIfAborted();
    const worker = workerFor(route, module);
    const ending = await worker.ask(route, question, signal, progress);
    if (worker.alive) idle.push(worker);
    return ending;
  } finally {
    const next = queue.shift();
    if (next) next();
    else busy--;
  }
}

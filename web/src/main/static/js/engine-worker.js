/** The page's side of a Web Worker that runs the engine. */

/** @import { Ending } from "./service.js" */

/**
 * In milliseconds: how long cancelled work may go on. A busy worker hears nothing, so it can only be ended, and the next
 * starts cold. Each keystroke cancels a question, and most of those end sooner than this.
 */
const GRACE = 500;

export class EngineWorker {
  alive = true;
  lastRoute = "";

  #worker = new Worker(new URL("../engine/worker.js", import.meta.url), { type: "module" });

  /** @param {ArrayBuffer} module the engine's WebAssembly */
  constructor(module) {
    this.#worker.postMessage(module);
  }

  /**
   * One question at a time.
   * @param {string} route
   * @param {string} question
   * @param {AbortSignal} signal
   * @param {(share: number) => void} progress
   * @returns {Promise<Ending>}
   */
  ask(route, question, signal, progress) {
    this.lastRoute = route;
    return new Promise((resolve) => {
      let timer = 0;
      /** @param {Ending} ending */
      const finish = (ending) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", cancel);
        removeEventListener("pagehide", stop);
        resolve(ending);
      };
      /**
       * @param {string} message
       * @param {boolean} [passing]
       */
      const end = (message, passing) => {
        this.alive = false;
        this.#worker.terminate();
        finish({ error: { message, passing } });
      };
      const stop = () => end("Cancelled.");
      const cancel = () => {
        timer = setTimeout(stop, GRACE);
      };
      addEventListener("pagehide", stop); // a page that is kept for the Back button runs no timers
      signal.addEventListener("abort", cancel);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        end("The page could not load the files in its folder engine/.", true);
      };
      this.#worker.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if ("crash" in message) end(message.crash);
        else if ("progress" in message) progress(message.progress);
        else finish(message);
      };
      this.#worker.postMessage({ route, question });
    });
  }
}

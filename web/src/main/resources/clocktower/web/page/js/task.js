/** Work for the service, with its progress, a way to cancel it, and its errors. */

import { action, complain, fill, html, verdict } from "./dom.js";
import { Refusal, request } from "./service.js";

/** @typedef {(route: string, question: object) => Promise<any>} Ask */

/** In milliseconds. Quicker work shows no progress bar, and so moves nothing on the page. */
const PATIENCE = 400;

/** @type {Set<Task>} */
const running = new Set();

/** @type {Map<Task, () => unknown>} the tasks that missed the service, and how to start each again once it answers */
const waiting = new Map();

// A page that the browser keeps for its Back button would otherwise keep its requests open.
addEventListener("pagehide", () => {
  for (const task of running) task.cancel();
});

/** One piece of work at a time, shown in one place. Starting another cancels the first. */
export class Task {
  #abort = new AbortController();

  /** @type {{ question: string, answer: Promise<any> } | undefined} */
  #asked;

  /** @type {(() => void) | undefined} takes the last error away from its field */
  #withdraw;

  /**
   * @param {HTMLElement} box where progress and errors show
   * @param {object} hooks
   * @param {() => unknown} [hooks.refresh] brings the work up to date with the view's settings, and does no harm twice
   * @param {() => void} [hooks.failed] takes down the last answer, when there will be no new one
   */
  constructor(box, hooks = {}) {
    this.box = box;
    this.hooks = hooks;
  }

  /**
   * As `run`, but the same question shares the last answer, even one that is still on its way. A failure is not kept.
   * @template T
   * @param {unknown} question all that the answer depends on
   * @param {string} label
   * @param {(ask: Ask) => Promise<T>} work
   * @returns {Promise<T | undefined>}
   */
  answer(question, label, work) {
    const key = JSON.stringify(question);
    if (this.#asked?.question !== key) this.#asked = { question: key, answer: this.run(label, work) };
    return this.#asked.answer;
  }

  /**
   * Once cancelled, `ask` throws, so the rest of the work never touches the page.
   * @template T
   * @param {string} label what is being done
   * @param {(ask: Ask) => Promise<T>} work
   * @returns {Promise<T | undefined>} undefined if it failed or was cancelled
   */
  async run(label, work) {
    this.cancel();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    const again = this.hooks.refresh ?? (() => this.run(label, work));
    const bar = html("progress", { "aria-label": label });
    const timer = setTimeout(() => signal.aborted || this.#showProgress(label, bar, again), PATIENCE);
    running.add(this);
    try {
      const result = await work(async (route, question) => {
        const answer = await request(
          route,
          question,
          signal,
          (share) => share > 0 && Object.assign(bar, { value: share }),
        );
        for (const refresh of waiting.values()) setTimeout(refresh);
        waiting.clear();
        return answer;
      });
      if (signal.aborted) return undefined;
      running.delete(this);
      fill(this.box);
      return result;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.#fail(error instanceof Refusal ? error : new Refusal(String(error)), again);
      if (error instanceof Refusal) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Takes down an error that the user has moved on from. */
  dismiss() {
    if (!running.has(this)) this.cancel();
  }

  /** Stops the work, and forgets its answer or its error. */
  cancel() {
    this.#abort.abort();
    this.#asked = undefined;
    this.#withdraw?.();
    this.#withdraw = undefined;
    running.delete(this);
    waiting.delete(this);
    fill(this.box);
  }

  /**
   * @param {string} label
   * @param {HTMLProgressElement} bar
   * @param {() => unknown} again
   */
  #showProgress(label, bar, again) {
    const cancel = action("cancel", "Cancel", () => {
      this.cancel();
      this.hooks.failed?.();
      const restart = action("again", "Start again", again);
      fill(this.box, html("div", { class: "cancelled" }, verdict("caution", "Cancelled."), restart));
      restart.focus({ preventScroll: true });
    });
    fill(this.box, html("div", { class: "working" }, html("span", {}, label), bar, cancel));
  }

  /**
   * @param {Refusal} refusal
   * @param {() => unknown} again
   */
  #fail({ message, blame }, again) {
    this.cancel();
    this.hooks.failed?.();
    const field = this.box.closest("form")?.querySelector(`[name="${blame.field}"], [data-field="${blame.field}"]`);
    if (field instanceof HTMLElement) {
      this.#withdraw = complain(field, message);
      // The field may be far from where the answer is missed.
      if (this.box.closest(".card") === field.closest(".card")) return;
      const name = field.ariaLabel ?? field.closest("label")?.querySelector("span")?.textContent;
      const seek = action("seek", "Show me", () => field.focus());
      fill(this.box, html("div", { class: "cancelled" }, verdict("bad", `No answer yet: see “${name}”.`), seek));
      return;
    }
    const note = html(
      "div",
      { class: "error", role: "alert" },
      message,
      blame.passing && action("again", "Try again", again),
    );
    fill(this.box, note);
    if (blame.passing && this.hooks.refresh) waiting.set(this, again);
    else note.scrollIntoView({ block: "nearest" });
  }
}

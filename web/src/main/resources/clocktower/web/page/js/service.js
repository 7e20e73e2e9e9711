/** All talk with the service. A question is JSON, and its reply a stream of JSON: progress, then an answer or an error. */

import { carry } from "./carrier.js";

/**
 * @typedef {object} Blame
 * @property {string} [field] the name of the field at fault
 * @property {{ line: number, column: number, reason: string }} [place] in the rules, from 1
 * @property {boolean} [passing] whether the same question may be answered later
 */

/** @typedef {{ answer: any } | { error: Blame & { message: string } }} Ending the last message of a reply */

/**
 * Takes a question to the service. The served page and the static page each have their own, in `carrier.js`.
 * @callback Carrier
 * @param {string} route
 * @param {string} question as JSON
 * @param {AbortSignal} signal stops the work
 * @param {(share: number) => void} progress
 * @returns {Promise<Ending>}
 */

/** Why there is no answer. The message is for the user. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Blame} blame
   */
  constructor(message, blame = {}) {
    super(message);
    this.blame = blame;
  }
}

/**
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} signal
 * @param {(share: number) => void} progress
 * @returns {Promise<any>}
 */
export async function request(route, question, signal, progress) {
  signal.throwIfAborted();
  const ending = await carry(route, JSON.stringify(question), signal, progress);
  signal.throwIfAborted();
  if ("error" in ending) throw new Refusal(ending.error.message, ending.error);
  return ending.answer;
}

/** The search tree, built from the steps that the engine reports. Nothing here searches. */

import { Refusal } from "../service.js";
import { exact } from "../words.js";

/** @import { Ask } from "../task.js" */

/**
 * @typedef {{ rules: string, files: Record<string, string> }} Source
 * @typedef {{ source: Source, method: string }} Search
 *
 * @typedef {object} Problem
 * @property {string[]} columns those that are shown of a table: its names, and what the rules read
 * @property {string[][]} cells for each distinct row, in those columns; or its plain value
 * @property {string[]} labels the same cells, on one line
 * @property {number} size the number of places
 * @property {"ring" | "row" | "board"} shape how it is best drawn
 * @property {string} upTo the symmetry, in words
 * @property {string[]} rules
 * @property {string[]} warnings
 *
 * @typedef {object} Branch a call, or a cut if it has a reason
 * @property {number} row
 * @property {number} depth how many places are filled, this one included
 * @property {Branch} [parent]
 * @property {Branch[]} [children] missing until they are fetched
 * @property {number} from the step at which it appears
 * @property {number} until the step at which it returns
 * @property {string} [reason]
 * @property {string} [detail]
 * @property {number} calls
 * @property {string} solutions
 * @property {boolean} reused
 *
 * @typedef {{ branch: Branch, calls: number, cuts: number, solutions: bigint }} Moment a step, with the totals so far
 */

const MOST_STEPS = 500_000;
const FIRST_PAGE = 2000;
const LARGEST_PAGE = 50_000;
const ALL_LEVELS = 2 ** 31 - 1;

/**
 * @param {Omit<Problem, "columns" | "cells" | "labels"> & { labels: { columns: string[], rows: string[][] } }} outline
 * @returns {Problem}
 */
export function withLabels({ labels: { columns, rows }, ...outline }) {
  return {
    ...outline,
    columns,
    cells: rows,
    labels: rows.map((cells) => cells.map((cell) => cell || "–").join(" · ")),
  };
}

/**
 * @param {Branch | undefined} parent
 * @param {number} row
 * @param {number} from
 * @returns {Branch}
 */
export function sprout(parent, row, from) {
  const depth = parent ? parent.depth + 1 : 0;
  return { row, depth, parent, from, until: Infinity, calls: 0, solutions: "0", reused: false };
}

/**
 * The branches from the first place down to this one.
 * @param {Branch} branch
 */
export function pathTo(branch) {
  const path = [];
  for (let at = branch; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/** The steps below one branch, fetched a page at a time. Step 0 is the call of that branch. */
export class Trace {
  /**
   * The problem's own count, once the last step is here.
   * @type {string | undefined}
   */
  count;

  /**
   * @param {Problem} problem
   * @param {Search} search
   * @param {Branch} top
   * @param {number} levels how many are reported; the engine searches deeper ones at full speed
   */
  constructor(problem, search, top, levels = ALL_LEVELS) {
    this.size = problem.size;
    this.question = { ...search, prefix: pathTo(top).map(({ row }) => row), levels };
    this.top = top;
    this.open = top;
    /** @type {Moment[]} */
    this.moments = [{ branch: top, calls: 1, cuts: 0, solutions: 0n }];
  }

  /** @param {number} step */
  has(step) {
    return step < this.moments.length || this.count !== undefined;
  }

  /**
   * Fetches until it has this step, or the last one.
   * @param {number} step
   * @param {Ask} ask
   */
  async reach(step, ask) {
    while (!this.has(step)) {
      const skip = this.moments.length - 1;
      if (skip >= MOST_STEPS) {
        throw new Refusal(`A play-back ends after ${exact(MOST_STEPS)} steps. Skip to the end and open any subtree.`);
      }
      // The engine runs again from the top for each page, so pages grow.
      const take = Math.min(Math.max(skip, FIRST_PAGE), LARGEST_PAGE, MOST_STEPS - skip);
      const page = await ask("search/steps", { ...this.question, skip, take });
      for (const step of page.steps) this.#add(step);
      this.count = page.count;
    }
    // The engine makes no call at all where it sees beforehand that the rules cannot be met.
    if (this.count !== undefined && this.top.until === Infinity) this.#add({ kind: "leave" });
  }

  /** @param {{ kind: "enter" | "cut" | "leave" } & Partial<Branch>} step */
  #add({ kind, row = 0, ...facts }) {
    const now = this.moments.length;
    const moment = { ...this.moments[now - 1] };
    if (kind === "leave") {
      moment.branch = Object.assign(this.open, facts, { until: now });
      // A whole order was counted when it was entered. Other solutions are counted where the reported tree ends.
      if (!this.open.children)
        moment.solutions += BigInt(this.open.solutions) - (this.open.depth === this.size ? 1n : 0n);
      if (this.open !== this.top) this.open = this.open.parent ?? this.top;
    } else {
      moment.branch = Object.assign(sprout(this.open, row, now), facts);
      this.open.children ??= [];
      this.open.children.push(moment.branch);
      if (kind === "enter") this.open = moment.branch;
      if (kind === "enter" && this.open.depth === this.size) moment.solutions++;
      moment[kind === "enter" ? "calls" : "cuts"]++;
    }
    this.moments.push(moment);
  }
}

/**
 * Whether all steps below a finished call are worth fetching at once. Only then do they show what was reused, since
 * a subtree that is searched by itself remembers nothing of the others.
 * @param {Problem} problem
 * @param {Branch} branch
 */
export const isSmall = (problem, branch) => branch.calls * problem.labels.length <= LARGEST_PAGE;

/**
 * Fetches the children of a finished call.
 * @param {Problem} problem
 * @param {Search} search
 * @param {Branch} branch
 * @param {Ask} ask
 */
export async function expand(problem, search, branch, ask) {
  // A stand-in takes the steps: the branch keeps the figures that it has within the larger search.
  const standIn = { ...branch, until: Infinity };
  const levels = isSmall(problem, branch) && !branch.reused ? ALL_LEVELS : 1;
  await new Trace(problem, search, standIn, levels).reach(Infinity, ask);
  branch.children = standIn.children ?? [];
  for (const child of branch.children) child.parent = branch;
}

/** What each kind of rule in the menus writes. */

import { spellName, spellPlaces, spellValues } from "./script.js";

/** @import { Column, Term } from "./menus.js" */

/**
 * @typedef {object} Choices what the menus hold
 * @property {Column} column
 * @property {Term | undefined} value
 * @property {(name: string) => string} typed
 * @property {(name: string) => HTMLOptionElement} menu
 * @property {(name: string) => Column | undefined} chosen
 * @property {{ column: Column, part: string }[]} ticked of the transitions
 */

/** @type {Record<string, { heading: string, write: (column: string) => string }>} */
export const TRANSITION_PARTS = {
  before: { heading: "previous row", write: (column) => `a.${column}` },
  now: { heading: "this row", write: (column) => `b.${column}` },
  repeat: { heading: "repeats or not", write: (column) => `a.${column} == b.${column}` },
};

/**
 * The statements of a kind of rule, and the same in plain words.
 * @param {string} kind
 * @param {Choices} choices
 */
export function statement(kind, choices) {
  const { column, value, typed, menu, chosen } = choices;
  const { written: name, text } = column;
  const test = `${name} == ${value?.written}`;
  const which = value ? `${text} ${value.text || "empty"}` : `the same ${text}`;
  const places = spellPlaces(typed("places"));
  const [second, strata] = [chosen("second"), chosen("strata")];
  /** @type {Record<string, string[]>} */
  const statements = {
    run: [
      `runs of ${name}: ${value ? `${test} -> ` : ""}length <= ${typed("run")}`,
      `At most ${typed("run")} in a row with ${which}`,
    ],
    distance: [
      `keep ${typed("distance")} between same ${name}${value ? ` where ${test}` : ""}`,
      `At least ${typed("distance")} between two with ${which}`,
    ],
    fixed: [`at ${places}: ${test}`, `At ${typed("places")}, only ${which}`],
    banned: [`at ${places}: ${name} != ${value?.written}`, `At ${typed("places")}, never ${which}`],
    quota: [
      `blocks of ${typed("block")}: count(${test}) ${menu("bound").value} ${typed("quota")}`,
      `Each block of ${typed("block")} has ${menu("bound").text} ${typed("quota")} with ${which}`,
    ],
    round: rounds(choices),
    lag: [
      `keep ${typed("lag-least")}..${typed("lag-most")} between same ${name}`,
      `${typed("lag-least")} to ${typed("lag-most")} rows from one to the next with the same ${text}`,
    ],
    pinned: [`keep place where ${test}`, `Rows with ${which} stay where they are`],
    together: [`keep together same ${name}`, `Rows with the same ${text} stay together`],
    ordered: [`keep order of same ${name}`, `Rows with the same ${text} keep the file's order`],
    change: [
      `every 2: a.${name} != b.${name} -> a.${second?.written} != b.${second?.written}`,
      `Where ${text} changes, so does ${second?.text}`,
    ],
    even: [`balance every 1: ${name}`, `Each ${text} comes equally often`],
    transitions: transitions(choices),
    back: nBack(choices),
    // The bare word stands for the choice of rows.
    counterbalance: [
      `counterbalance ${/^choice$/i.test(name) ? `\`${name}\`` : name}`,
      `Blocks by ${text} come in a counterbalanced sequence`,
    ],
    choice: ["counterbalance choice", "Each row is chosen equally often over the orders"],
    deal: [
      `deal ${spellName(typed("dealt-name"))} from ${spellValues(typed("dealt-values"))}${strata ? ` within ${strata.written}` : ""}`,
      `${typed("dealt-name")} is dealt from ${typed("dealt-values")}${strata ? `, evenly in each ${strata.text}` : ""}`,
    ],
  };
  return statements[kind];
}

/**
 * Windows are picked by their place, since `blocks of` must start at the first and divide the order.
 * @param {Choices} choices
 */
function rounds({ column, typed }) {
  const [size, start] = [Number(typed("block")), Number(typed("round-start"))];
  const picked = size === 1 ? `pos >= ${start}` : `pos % ${size} == ${start % size}`;
  const late = size > 1 && start > size ? `pos >= ${start} and ` : "";
  return [
    `every ${size}: ${late}${picked} -> distinct(${column.written}) == ${size}`,
    `No ${column.text} comes twice in a whole block of ${size}${start > 1 ? `, from place ${start} on` : ""}`,
  ];
}

/** @param {Choices} choices */
function transitions({ ticked, menu, chosen }) {
  const values = ticked.map(({ column, part }) => TRANSITION_PARTS[part].write(column.written));
  const names = new Set(ticked.map(({ column }) => column.text));
  const [test, column] = [menu("counted"), chosen("counted-column")];
  const [where, only] =
    test.value && column
      ? [` where a.${column.written} ${test.value} b.${column.written}`, `, counting ${test.text} ${column.text}`]
      : ["", ""];
  return [`balance every 2: ${values.join(", ")}${where}`, `Balanced transitions of ${[...names].join(", ")}${only}`];
}

/** @param {Choices} choices */
function nBack({ column, typed, menu }) {
  const [name, back, run] = [column.written, Number(typed("back")), typed("target-run")];
  const target = spellName(`${column.text.replace(/\s+/g, "_")}_back_${back}`);
  const last = String.fromCharCode(97 + back);
  const statements = [
    `column ${target} = pos > ${back} and ${name} == previous(${name}, ${back})`,
    `require total(every 1: ${target}) == ${typed("targets")}`,
    run && `runs of ${target}: ${target} -> length <= ${run}`,
    menu("even-targets").value && `balance every ${back + 1}: a.${name} where a.${name} == ${last}.${name}`,
  ];
  return [statements.filter(Boolean).join("; "), `${typed("targets")} ${back}-back targets by ${column.text}`];
}

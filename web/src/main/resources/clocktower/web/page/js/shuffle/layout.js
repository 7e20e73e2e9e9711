/** The menus that say which rows an order holds: crossed factors, further rows, a choice among the rows, and a line or a ring. */

import { button, complain, fill, find, html, part } from "../dom.js";
import { spellName, spellValues } from "./script.js";

/** @import { Settings } from "../settings.js" */
/** @import { Column } from "./menus.js" */

/** The statement that gives the items, in its parts. Quoted text may hold anything. */
const STATEMENT = new RegExp(
  [
    /(?<=^|;)(?<indent>[ \t]*)(?<shape>line|ring) of[ \t]+/.source,
    /(?:(?:one per[ \t]+(?<per>`(?:[^`\n]|``)*`|[^\s`]+)|(?<count>\w+))[ \t]+from[ \t]+)?/.source,
    /(?<rows>(?:"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|[^#;\n])*)/.source,
  ].join(""),
  "im",
);

/** A table among the sources, and what the rows are multiplied by. */
const TABLE = /(?<=^|^cross\()file[ \t]*(?:"(?:[^"\n]|"")*"|'[^'\n]*')(?:[ \t]+with(?:out)?[ \t]+header\b)?/i;
const TIMES = /[ \t]+times\b[^"']*$/i;

/** @typedef {{ shape: string, per?: string, count?: string, rows: string }} Parts */

/**
 * @param {string} text
 * @returns {Parts | undefined}
 */
export function partsOf(text) {
  const { shape, per, count, rows } = STATEMENT.exec(text)?.groups ?? {};
  return shape ? { shape: shape.toLowerCase(), per, count, rows: rows.trim() } : undefined;
}

/**
 * @param {string} text
 * @param {Partial<Parts>} change
 */
function withParts(text, change) {
  const { shape, per, count, rows } = { shape: "line", rows: "", ...partsOf(text), ...change };
  const choice = per ? `one per ${per} from ` : count ? `${count} from ` : "";
  const statement = `${shape} of ${choice}${rows}`;
  return partsOf(text) ? text.replace(STATEMENT, (_, indent) => indent + statement) : `${statement}\n${text}`;
}

/**
 * The sources of the rows, which commas part outside brackets and quotes. The first is empty if there is none.
 * @param {string} text
 */
function sourcesOf(text) {
  const sources = [""];
  let depth = 0;
  for (const [token] of (partsOf(text)?.rows ?? "").matchAll(/"[^"]*"|'[^']*'|`[^`]*`|./g)) {
    depth += Number("({".includes(token)) - Number(")}".includes(token));
    if (token === "," && depth === 0) sources.push("");
    else sources[sources.length - 1] += token;
  }
  return sources.map((source) => source.trim());
}

/** @type {(text: string, sources: string[]) => string} */
const withSources = (text, sources) => withParts(text, { rows: sources.filter(Boolean).join(", ") });

/** @param {string} source */
const isCross = (source) => /^cross\(/i.test(source);

/** @type {(source: string, copies: string) => string} */
const withCopies = (source, copies) => source.replace(TIMES, "") + (copies === "1" ? "" : ` times ${copies}`);

/**
 * The same rules with so many copies of each crossed row; undefined if the first source is no cross.
 * @param {string} text
 * @param {string} copies
 */
export function withCrossCopies(text, copies) {
  const [first, ...further] = sourcesOf(text);
  return isCross(first) ? withSources(text, [withCopies(first, copies), ...further]) : undefined;
}

/**
 * The copies of each crossed row; undefined if the first source is no cross.
 * @param {string} text
 */
export function crossCopies(text) {
  const [first] = sourcesOf(text);
  return isCross(first) ? (TIMES.exec(first)?.[0].replace(/^\s*times\s*/i, "") ?? "1") : undefined;
}

/**
 * Just the statements that make the rows, once each; undefined if no source is a cross.
 * @param {string} text
 */
export function crossOf(text) {
  const sources = sourcesOf(text);
  const values = text.match(/^[ \t]*let .*/gim) ?? [];
  const once = sources.map((source) => withCopies(source, "1"));
  return sources.some(isCross) ? [...values, `line of ${once.join(", ")}`].join("\n") : undefined;
}

const FACTOR_ADVICE = "Write each factor as a name, a colon, and values with commas.";

/**
 * Lines such as "ink: red, green", as a cross must spell them; undefined if one is no such line.
 * @param {string} typed
 */
function spellFactors(typed) {
  const factors = typed
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const [, name, values] = /^\s*([^:]*[^:\s])\s*:(.*)$/.exec(line) ?? [];
      const set = name && spellValues(values);
      return set && `${spellName(name)} in ${set}`;
    });
  return factors.every(Boolean) ? factors : undefined;
}

/** Like all menus, these only read and change the rule text. */
export class Layout {
  /** @type {Column[]} */
  #columns = [];

  /** @type {(() => void) | undefined} */
  #withdrawComplaint;

  /** @param {Settings} settings */
  constructor(settings) {
    const { form } = settings;
    this.settings = settings;
    this.take = find(form, "[data-field=take]", HTMLSelectElement);
    this.count = find(form, "[data-field=take-count]", HTMLInputElement);
    this.column = find(form, "[data-field=take-column]", HTMLSelectElement);
    this.shape = find(form, "[data-field=shape]", HTMLSelectElement);
    this.factors = find(form, "[data-field=factors]", HTMLTextAreaElement);
    this.further = find(form, "[data-field=further]", HTMLTextAreaElement);
    this.furtherCopies = find(form, "[data-field=further-copies]", HTMLInputElement);
    for (const menu of [this.take, this.column, this.shape]) menu.addEventListener("change", () => this.#choose(false));
    this.count.addEventListener("input", () => this.count.validity.valid && this.#choose(true));
    for (const field of [this.factors, this.further, this.furtherCopies]) {
      field.addEventListener("input", () => this.#withdrawComplaint?.());
    }
    button(form, "cross", () => this.#cross());
    button(form, "add-rows", () => this.#addRows());
  }

  /** @param {Column[] | undefined} columns of the rows, if they are known */
  show(columns) {
    const { form } = this.settings;
    const parts = partsOf(this.settings.get("rules"));
    if (columns && columns !== this.#columns) {
      this.#columns = columns;
      fill(this.column, ...columns.map(({ text, written }) => html("option", { value: written }, text)));
    }
    part(form, "taking").toggleAttribute("disabled", !parts);
    this.take.value = parts?.per ? "one" : parts?.count ? "some" : "all";
    this.shape.value = parts?.shape ?? "line";
    if (parts?.per) this.column.value = parts.per;
    if (parts?.count && this.count !== document.activeElement) this.count.value = parts.count;
    this.count.closest("label")?.toggleAttribute("hidden", !parts?.count);
    this.column.closest("label")?.toggleAttribute("hidden", !parts?.per);
    part(form, "lead-in").hidden = parts?.shape !== "ring";
    const further = sourcesOf(this.settings.get("rules")).slice(1).filter(isCross);
    const [list, fresh] = [part(form, "source-list"), html("ul", {}, ...further.map((source) => this.#list(source)))];
    // One of its buttons may be under the pointer.
    if (fresh.innerHTML !== list.innerHTML) fill(list, ...fresh.children);
  }

  /** @param {string} source */
  #list(source) {
    const remove = html(
      "button",
      { type: "button", class: "small quiet", "aria-label": `Remove: ${source}` },
      "Remove",
    );
    remove.addEventListener("click", () => {
      const text = this.settings.get("rules");
      const sources = sourcesOf(text);
      const at = sources.lastIndexOf(source);
      if (at > 0) this.settings.edit({ rules: withSources(text, sources.toSpliced(at, 1)) });
      find(this.settings.form, ".adding summary", HTMLElement).focus();
    });
    return html("li", {}, html("span", {}, "And ", html("code", {}, source)), remove);
  }

  /** @param {boolean} typing */
  #choose(typing) {
    const rules = withParts(this.settings.get("rules"), {
      shape: this.shape.value,
      per: this.take.value === "one" ? this.column.value || this.#columns[0]?.written : undefined,
      count: this.take.value === "some" ? this.count.value || "1" : undefined,
    });
    this.settings.edit({ rules }, typing);
  }

  #cross() {
    this.#withdrawComplaint?.();
    const factors = spellFactors(this.factors.value);
    const text = this.settings.get("rules");
    const [first, ...further] = sourcesOf(text);
    const table = TABLE.exec(first)?.[0];
    if (!factors || (factors.length === 0 && !table)) {
      this.#withdrawComplaint = complain(this.factors, FACTOR_ADVICE);
      return;
    }
    const crossed = factors.length === 0 ? table : `cross(${[table, ...factors].filter(Boolean).join(", ")})`;
    this.settings.edit({ rules: withSources(text, [crossed + (TIMES.exec(first)?.[0] ?? ""), ...further]) });
  }

  #addRows() {
    this.#withdrawComplaint?.();
    const factors = spellFactors(this.further.value);
    if (!factors?.length) {
      this.#withdrawComplaint = complain(this.further, FACTOR_ADVICE);
    } else if (!this.furtherCopies.validity.valid) {
      this.#withdrawComplaint = complain(this.furtherCopies, this.furtherCopies.validationMessage);
    } else {
      const text = this.settings.get("rules");
      const source = withCopies(`cross(${factors.join(", ")})`, String(this.furtherCopies.valueAsNumber));
      this.settings.edit({ rules: withSources(text, [...sourcesOf(text), source]) });
    }
  }
}

import { button, complain, fill, find, html } from "../dom.js";
import { spellPlaces, spellValues } from "./script.js";
import { statement, TRANSITION_PARTS } from "./statements.js";

/**
 * @typedef {{ text: string, written: string }} Term something in the table, and how a rule must spell it
 * @typedef {Term & { values: Term[] }} Column
 */

/** @param {Term[]} terms */
const options = (terms) => terms.map(({ text }, index) => html("option", { value: index }, text || "(empty)"));

/** The menus that may name no column, and what they then say. */
const OPTIONAL = { only: "(all rows)", within: "whole order", strata: "whole order" };

/** The menus that add a rule, for someone who would rather not type one. */
export class Menus {
  /** @type {Column[]} */
  #columns = [];

  /** @type {Map<string, string>} */
  #words = new Map();

  /** @type {(() => void) | undefined} */
  #withdrawComplaint;

  /**
   * @param {HTMLElement} box
   * @param {(line: string) => void} add
   */
  constructor(box, add) {
    this.box = box;
    for (const name of ["kind", "column"]) this.#menu(name).addEventListener("change", () => this.#refresh());
    for (const name of ["only", "counted"]) this.#menu(name).addEventListener("change", () => this.#refreshFilter());
    box.addEventListener("input", () => this.#withdrawComplaint?.());
    button(box, "add-rule", () => {
      this.#withdrawComplaint?.();
      const fields = [...box.querySelectorAll("input")].filter((field) => !field.closest("[hidden]"));
      for (const field of fields) {
        const fault = this.#faultIn(field);
        if (!fault) continue;
        this.#withdrawComplaint = complain(field, fault);
        return;
      }
      const [rule, words] = this.#write();
      this.#words.set(rule, words);
      add(rule);
    });
  }

  /** @param {Column[] | undefined} columns of the table, if there is one. The same ones leave the menus as they are */
  offer(columns) {
    this.box.toggleAttribute("disabled", !columns);
    if (!columns || columns === this.#columns) return;
    this.#columns = columns;
    const menu = fill(this.#menu("column"), ...columns.map(({ text }) => html("option", {}, text)));
    menu.selectedIndex = likeliest(columns);
    fill(this.#menu("second"), ...options(columns));
    fill(this.#menu("counted-column"), ...options(columns)).selectedIndex = likeliest(columns);
    for (const [name, none] of Object.entries(OPTIONAL)) {
      fill(this.#menu(name), html("option", { value: -1 }, none), ...options(columns));
    }
    fill(find(this.box, ".transitions", HTMLElement), transitionTable(columns));
    this.#refresh();
    this.#refreshFilter();
  }

  /** @param {HTMLInputElement} field */
  #faultIn(field) {
    if (field.dataset.field === "places" && spellPlaces(field.value) === undefined) {
      return "Write places as in 1, 5-8, last-1, last. A stretch runs forwards.";
    } else if (field.dataset.field === "dealt-values" && spellValues(field.value) === undefined) {
      return "Write values with commas between them.";
    } else if (field.type === "checkbox" && !this.box.querySelector(".transitions :checked")) {
      return "Tick what is to be balanced.";
    }
    return field.validationMessage;
  }

  /**
   * A rule in plain words, if the menus wrote it and it was not edited since.
   * @param {string} rule
   */
  wordsFor(rule) {
    return this.#words.get(rule);
  }

  #refresh() {
    const kind = this.#menu("kind").value;
    for (const field of this.box.querySelectorAll("[data-kinds]")) {
      field.toggleAttribute("hidden", !field.getAttribute("data-kinds")?.split(" ").includes(kind));
    }
    fill(
      this.#menu("value"),
      ["run", "distance"].includes(kind) && html("option", { value: -1 }, "any value"),
      ...options(this.#column().values),
    );
  }

  #refreshFilter() {
    const column = this.#chosen("only");
    fill(this.#menu("only-value"), ...options(column?.values ?? []));
    for (const name of ["only-test", "only-value"]) this.#menu(name).disabled = !column;
    this.#menu("counted-column").disabled = !this.#menu("counted").value;
  }

  /** The statements, and the same in plain words. */
  #write() {
    /** @param {string} name */
    const shown = (name) => !this.#menu(name).closest("[hidden]");
    const only = shown("only") ? this.#chosen("only") : undefined;
    const onlyValue = only?.values[Number(this.#menu("only-value").value)];
    const test = this.#menu("only-test");
    const ticked = [...this.box.querySelectorAll(".transitions input")].filter((box) => box.matches(":checked"));
    const [rule, words] = statement(this.#menu("kind").value, {
      column: this.#column(),
      value: this.#column().values[Number(this.#menu("value").value)],
      typed: (name) => find(this.box, `input[data-field=${name}]`, HTMLInputElement).value.trim(),
      menu: (name) => this.#menu(name).selectedOptions[0],
      chosen: (name) => this.#chosen(name),
      ticked: ticked.map((box) => ({
        column: this.#columns[Number(box.getAttribute("data-column"))],
        part: box.getAttribute("data-part") ?? "",
      })),
    });
    const [filter, filterWords] =
      only && onlyValue
        ? [
            ` where ${only.written} ${test.value} ${onlyValue.written}`,
            `, for rows whose ${only.text} ${test.selectedOptions[0].text} ${onlyValue.text || "empty"}`,
          ]
        : ["", ""];
    const within = shown("within") ? this.#chosen("within") : undefined;
    return within
      ? [`within ${within.written}: ${rule}${filter}`, `${words}${filterWords}, in each ${within.text}`]
      : [rule + filter, words + filterWords];
  }

  /**
   * @param {string} name of a menu of columns
   * @returns {Column | undefined}
   */
  #chosen(name) {
    return this.#columns[Number(this.#menu(name).value)];
  }

  #column() {
    return this.#columns[this.#menu("column").selectedIndex];
  }

  /** @param {string} name */
  #menu(name) {
    return find(this.box, `select[data-field=${name}]`, HTMLSelectElement);
  }
}

/**
 * A box for each thing that can be read of two neighbours. The likeliest column's own transitions are ticked.
 * @param {Column[]} columns
 */
function transitionTable(columns) {
  const parts = Object.entries(TRANSITION_PARTS);
  const rows = columns.map(({ text }, column) => {
    const boxes = parts.map(([part, { heading }]) =>
      html("input", {
        type: "checkbox",
        "data-column": column,
        "data-part": part,
        "aria-label": `${text}: ${heading}`,
        checked: column === likeliest(columns) && part !== "repeat",
      }),
    );
    return html("tr", {}, html("th", { scope: "row" }, text), ...boxes.map((box) => html("td", {}, box)));
  });
  const headings = parts.map(([, { heading }]) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    {},
    html("caption", {}, "Each combination of what you tick comes equally often"),
    html("tr", {}, html("td", {}), ...headings),
    ...rows,
  );
}

/**
 * The column that most looks like a condition: the one with the fewest different values, but more than one.
 * @param {Column[]} columns
 */
export function likeliest(columns) {
  const sizes = columns.map(({ values }) => (values.length > 1 ? values.length : Infinity));
  return sizes.indexOf(Math.min(...sizes));
}

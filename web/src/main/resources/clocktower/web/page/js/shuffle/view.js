/** The Shuffle view: a table, rules for it, and orders that are drawn afresh whenever either changes. */

import { button, complain, fill, find, html, part, stale } from "../dom.js";
import { download } from "../downloads.js";
import { Refusal } from "../service.js";
import { Settings } from "../settings.js";
import { Task } from "../task.js";
import { counted, upTo } from "../words.js";
import { Intake } from "./intake.js";
import { Layout } from "./layout.js";
import { likeliest, Menus } from "./menus.js";
import { formulaIn, formulaWarning, outcome } from "./outcome.js";
import { preview } from "./preview.js";
import { Report } from "./report.js";
import { rulesOf, withLine, withoutLine } from "./script.js";

/** @import { Draw } from "./outcome.js" */

const DRAW = ["rules", "tables", "count", "seed", "distinct", "lead"];

const freshSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/**
 * @param {HTMLFormElement} form
 * @returns {import("../main.js").View}
 */
export function shuffleView(form) {
  /** @type {Draw | undefined} the answer to the settings as they are now */
  let drawn;
  /** Whether these settings can have no answer. */
  let refused = false;
  /** @type {(() => void) | undefined} */
  let withdrawComplaint;

  const settings = new Settings(form, { tables: "", colour: "" });
  const rules = () => settings.get("rules");
  const intake = new Intake(settings);
  const layout = new Layout(settings);
  const menus = new Menus(part(form, "menus"), (line) => settings.edit({ rules: withLine(rules(), line) }));
  const drawing = new Task(part(form, "draw-status"), { refresh: draw, failed: show });
  const saving = new Task(part(form, "save-status"));
  const asTyped = find(form, "[data-field=as-typed]", HTMLInputElement);
  const savers = new Map(
    ["xlsx", "csv", "zip", "html"].map((format) => [format, button(form, `save-${format}`, () => save(format))]),
  );
  const question = () => ({
    source: intake.uploads.source(),
    count: settings.get("count"),
    seed: settings.get("seed"),
    distinct: settings.get("distinct") === "yes",
    leadIn: settings.get("lead"),
  });
  const report = new Report(form, () => (drawn?.orders.length ? question() : undefined));

  button(form, "redraw", () => settings.edit({ seed: freshSeed() }));
  asTyped.addEventListener("change", showControls);
  settings.watch(["tables"], () => {
    asTyped.checked = false;
  });
  settings.watch(["count"], () => settings.set({ order: undefined }));
  settings.watch(DRAW, outdate);
  settings.follow(DRAW, draw);
  settings.follow(["order", "show", "colour"], () => form.classList.contains("stale") || show());

  /** The last preview stays up, dimmed, or it would flicker at each edit. */
  function outdate() {
    drawn = undefined;
    refused = false;
    drawing.cancel();
    saving.cancel();
    report.clear();
    stale(form, true);
    // A click on one of these waits for the draw.
    for (const saver of savers.values()) saver.disabled = false;
  }

  function draw() {
    intake.restoreLine();
    return drawing.answer(
      DRAW.map((name) => settings.get(name)),
      "Drawing",
      async (ask) => {
        try {
          await intake.load(ask);
          showInputs();
          if (rules().trim() !== "") drawn = await ask("shuffle/draw", question());
        } catch (error) {
          refused = error instanceof Refusal && !error.blame.passing;
          throw intake.blame(error);
        }
        show();
        report.show();
      },
    );
  }

  /** @param {string} format */
  async function save(format) {
    await draw();
    if (!drawn || savers.get(format)?.disabled) return;
    saving.run("Writing the file", async (ask) => {
      const contents = atob(await ask("shuffle/file", { draw: question(), format, raw: asTyped.checked }));
      download(
        format === "html" ? "report.html" : `orders.${format}`,
        new Blob([Uint8Array.from(contents, (byte) => byte.charCodeAt(0))]),
      );
    });
  }

  function showInputs() {
    intake.show();
    menus.offer(intake.table()?.terms);
    layout.show(intake.table()?.terms);
    const list = part(form, "rule-list");
    const fresh = html("ul", {}, ...rulesOf(rules()).map(listRule));
    // One of its buttons may be under the pointer.
    if (fresh.innerHTML !== list.innerHTML) fill(list, ...fresh.children);
  }

  function showControls() {
    const formula = drawn?.orders.length ? formulaIn(drawn.items) : undefined;
    for (const [format, saver] of savers) {
      const isCsv = format === "csv" || format === "zip";
      saver.disabled = refused || drawn?.orders.length === 0 || (isCsv && formula !== undefined && !asTyped.checked);
    }
    part(form, "formula-guard").hidden = formula === undefined;
    fill(part(form, "formula-note"), formula !== undefined && formulaWarning(formula));
  }

  function show() {
    const table = intake.table();
    const orders = (settings.get("show") === "order" || !table) && drawn ? drawn.orders : [];
    const rows = drawn && orders.length > 0 ? drawn.items : table;
    stale(form, false);
    showInputs();
    showControls();
    form.classList.toggle("empty", !table && !drawn && (rules().trim() === "" || intake.uploads.missing().length > 0));
    part(form, "which").hidden = !table || !drawn?.orders.length;
    part(form, "pager").hidden = orders.length === 0 || (orders.length === 1 && settings.isDefault("order"));
    fill(part(form, "outcome"), ...(drawn ? outcome(drawn) : []));
    fill(part(form, "showing"), "Preview");
    fill(part(form, "preview"));
    withdrawComplaint?.();
    if (!rows) return;

    const chosen = rows.columns.indexOf(settings.get("colour"));
    const column = chosen >= 0 ? chosen : Math.min(table ? likeliest(table.terms) : 0, rows.columns.length - 1);
    const colours = rows.columns.map((name) => html("option", { value: name }, name));
    fill(find(form, "[name=colour]", HTMLSelectElement), ...colours).selectedIndex = column;
    const pager = find(form, "[name=order]", HTMLInputElement);
    pager.max = String(orders.length);
    const number = Number(settings.get("order"));
    const order = orders[number - 1];
    if (orders.length > 0 && !order) {
      withdrawComplaint = complain(pager, `The draw has ${counted(orders.length, "order")}, numbered from 1.`);
      return;
    }
    fill(part(form, "showing"), order ? `Order ${number} of ${orders.length}` : "The rows as they are in the file");
    fill(part(form, "preview"), ...preview(rows, order ?? upTo(rows.rows.length), column, order ? "place" : "row"));
  }

  /** @param {{ index: number, code: string }} rule */
  function listRule({ index, code }) {
    const words = menus.wordsFor(code);
    const conflicts = drawn?.conflict?.rules.some((text) =>
      code.split(";").some((statement) => statement.trim() === text),
    );
    const remove = html(
      "button",
      { type: "button", class: "small quiet", "aria-label": `Remove: ${words || code}` },
      "Remove",
    );
    remove.addEventListener("click", () => {
      // The text may have been edited since the list was made.
      const lines = rulesOf(rules()).filter((rule) => rule.code === code);
      const line = lines.find((rule) => rule.index === index) ?? lines[0];
      if (line) settings.edit({ rules: withoutLine(rules(), line.index) });
      find(form, "[data-do=add-rule]", HTMLElement).focus();
    });
    const text = html("span", {}, words || html("code", {}, code), conflicts && html("em", {}, "conflicts"));
    return html("li", { class: conflicts && "conflict" }, text, remove);
  }

  return {
    settings,
    open(address) {
      settings.load(address);
      if (!address.has("seed")) settings.set({ seed: freshSeed() });
      intake.forget();
      outdate();
      draw();
    },
  };
}

import { action, button, fill, find, html, part, verdict } from "../dom.js";
import { Refusal } from "../service.js";
import { Task } from "../task.js";
import { listing, onFiles, readUpload, Uploads } from "../uploads.js";
import { counted } from "../words.js";
import { crossCopies, crossOf, withCrossCopies } from "./layout.js";
import { isInCopies, itemsOf, lacksItems, spellCopies, withItems } from "./script.js";

/** @import { Settings } from "../settings.js" */
/** @import { Ask } from "../task.js" */
/** @import { Upload } from "../uploads.js" */
/** @import { Column } from "./menus.js" */
/** @import { Rows } from "./preview.js" */
/** @import { Items } from "./script.js" */

/** @typedef {Rows & { file: string, terms: Column[] }} Table */

const SAMPLE = { file: "stroop.csv", header: "", copies: "copies" };

/** @type {(items: Omit<Items, "copies">, files: Record<string, string>, ask: Ask) => Promise<Table>} */
const read = ({ file, header }, files, ask) => ask("shuffle/table", { file, header: header || "unstated", files });

/**
 * Whether the reader cannot tell if a table's first row holds names.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
const isDoubt = (error) => error instanceof Refusal && error.blame.field === "header";

/** @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}

/** The rows to shuffle: the file, and the copies of each. Both are written in the rule text. */
export class Intake {
  /** @type {{ question: string, table: Table, items?: Items, tables: string } | undefined} the last table that the rules named */
  #held;

  /** @param {Settings} settings */
  constructor(settings) {
    const { form } = settings;
    this.settings = settings;
    this.uploads = new Uploads(settings);
    this.reading = new Task(part(form, "file-status"));
    this.note = part(form, "file-note");
    this.copies = find(form, "[data-field=copies]", HTMLInputElement);
    this.copies.addEventListener("input", () => {
      const copies = spellCopies(this.copies.value.trim(), this.table()?.terms ?? []);
      const rules = settings.get("rules");
      settings.edit({ rules: withCrossCopies(rules, copies) ?? withItems(rules, { copies }) }, true);
    });
    this.sample = button(form, "sample", () => {
      this.forget();
      settings.edit({ tables: undefined, rules: withItems(settings.get("rules"), SAMPLE) });
    });
    settings.watch(["rules", "count", "seed"], () => this.reading.dismiss());
    onFiles(form, (files) => this.#receive(files));
  }

  /** @returns {Table | undefined} the one that the rules name, once it is read */
  table() {
    return this.#held?.question === this.#question() ? this.#held.table : undefined;
  }

  /** Clears what was said of the last file. */
  forget() {
    this.reading.cancel();
    fill(this.note);
  }

  /** Puts the table's line back into a text that lost it, and leaves the caret with the user's own words. */
  restoreLine() {
    const rules = this.settings.get("rules");
    if (!this.#held?.items || this.#held.tables !== this.settings.get("tables") || !lacksItems(rules)) return;
    const field = find(this.settings.form, "[name=rules]", HTMLTextAreaElement);
    const fromEnd = rules.length - field.selectionEnd;
    this.settings.set({ rules: withItems(rules, this.#held.items) });
    if (field === document.activeElement) field.selectionStart = field.selectionEnd = field.value.length - fromEnd;
  }

  /**
   * Reads the table that the rules name, unless it is read.
   * @param {Ask} ask
   */
  async load(ask) {
    const [items, question] = [itemsOf(this.settings.get("rules")), this.#question()];
    const crossed = crossOf(this.settings.get("rules"));
    if (crossed) {
      // The draw reads the same text, and tells of a fault at its place there.
      /** @type {Table | undefined} */
      const table =
        this.table() ?? (await ask("shuffle/items", { ...this.uploads.source(), rules: crossed }).catch(unlessRefused));
      this.#held = table && { question, table, tables: this.settings.get("tables") };
      return;
    }
    if (!items) return;
    // A first row in doubt is taken for names here. The draw knows what the rules call columns, and has the last word.
    const { files } = this.uploads.source();
    /** @param {unknown} error */
    const assumeNames = (error) => {
      if (!isDoubt(error)) throw error;
      return read({ ...items, header: "with" }, files, ask);
    };
    /** @type {Table} */
    const table = this.table() ?? (await read(items, files, ask).catch(assumeNames));
    this.#held = { question, table, items, tables: this.settings.get("tables") };
  }

  /**
   * A fault in the rules is laid at the door of the field that wrote it.
   * @param {unknown} error
   */
  blame(error) {
    const place = error instanceof Refusal && error.blame.place;
    const rules = this.settings.get("rules");
    if (!place || !isInCopies(rules, place)) return error;
    const copies = itemsOf(rules)?.copies ?? "";
    const known = this.table()?.terms.some(({ text, written }) =>
      [text, written].some((name) => name.toLowerCase() === copies.toLowerCase()),
    );
    const stranger = !known && /^(\p{L}[\p{L}\d_ ]*|`.*`)$/u.test(copies);
    return new Refusal(stranger ? `${copies} is neither a number nor a column of this table.` : place.reason, {
      field: "copies",
    });
  }

  show() {
    const { form } = this.settings;
    const [items, table] = [itemsOf(this.settings.get("rules")), this.table()];
    const copies = crossCopies(this.settings.get("rules")) ?? items?.copies;
    this.copies.disabled = copies === undefined;
    if (this.copies !== document.activeElement) this.copies.value = copies ?? "1";
    this.sample.hidden = this.uploads.missing().length > 0;
    const counts = table?.terms.filter(({ values }) => values.every(({ written }) => /^\d+$/.test(written))) ?? [];
    fill(find(form, "datalist", HTMLElement), ...counts.map(({ written }) => html("option", { value: written })));
    const made =
      items && crossCopies(this.settings.get("rules")) === undefined ? `${items.file} and more` : "Crossed factors";
    const whose = table?.file && !this.uploads.listed().has(table.file) ? " (a sample)" : "";
    fill(
      part(form, "file-name"),
      table ? `${table.file || made}${whose}: ${counted(table.rows.length, "row")}` : "No file yet",
    );
  }

  #question() {
    const items = itemsOf(this.settings.get("rules"));
    return JSON.stringify([
      items?.file,
      items?.header,
      crossOf(this.settings.get("rules")),
      this.settings.get("tables"),
    ]);
  }

  /** @param {File[]} files */
  #receive(files) {
    const items = itemsOf(this.settings.get("rules"));
    const file =
      files.find(({ name }) => name.normalize() === items?.file) ??
      files.find(({ name }) => /\.([ct]sv|xlsx)$/i.test(name)) ??
      files[0];
    const others = files.filter((other) => other !== file).map(({ name }) => name);
    const remarks =
      others.length > 0
        ? [`Only ${file.name} is used, and not ${others.join(", ")}: this view shuffles one table.`]
        : [];
    this.forget();
    this.reading.run("Reading the file", async (ask) => {
      const upload = await readUpload(file);
      // What was said of a file's first row holds for that file alone.
      const same = items && this.uploads.listed().get(items.file) === upload.digest;
      await this.#take(upload, same ? items.header : "", remarks, ask);
    });
  }

  /**
   * Only a file that can be read takes the place of the last one.
   * @param {Upload} upload
   * @param {string} header
   * @param {string[]} remarks
   * @param {Ask} ask
   */
  async #take(upload, header, remarks, ask) {
    const { settings, uploads } = this;
    const file = upload.name;
    try {
      await read({ file, header }, { [file]: upload.contents }, ask);
    } catch (error) {
      if (!isDoubt(error)) throw error;
      /** @type {(answer: string, text: string) => HTMLElement} */
      const choice = (answer, text) =>
        action(`${answer}-header`, text, () =>
          this.reading.run("Reading the file", (ask) => this.#take(upload, answer, remarks, ask)),
        );
      const choices = html(
        "div",
        { class: "toolbar" },
        choice("with", "Column names"),
        choice("without", "An item to shuffle"),
      );
      fill(
        this.note,
        verdict(
          "caution",
          `What does the first row of ${file} hold?`,
          html("p", {}, error.message.split(";")[0]),
          choices,
        ),
      );
      this.note.scrollIntoView({ block: "nearest" });
      return;
    }
    const [awaited] = uploads.missing();
    const differs = awaited !== undefined && uploads.listed().get(awaited) !== upload.digest;
    const notes = differs
      ? [...remarks, `This is not the ${awaited} that the link was made with, so the orders differ.`]
      : remarks;
    fill(this.note, ...notes.map((note) => verdict("caution", note)));
    if (settings.get("rules") !== "") settings.bookmark();
    settings.edit({
      tables: listing([[file, upload.digest]]),
      rules: withItems(settings.get("rules"), { file, header }),
    });
  }
}

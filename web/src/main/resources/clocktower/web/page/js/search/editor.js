import { action, button, fill, find, html, part, takeDown, verdict } from "../dom.js";
import { Refusal } from "../service.js";
import { Task } from "../task.js";
import { listing, onFiles, readUpload, Uploads } from "../uploads.js";

/** @import { Settings } from "../settings.js" */

/** A `let` that gives a name a plain number, or nothing yet. */
const NUMBERED = /((?:^|;)[ \t]*let[ \t]+([\p{L}\d_]+)[ \t]*=[ \t]*)(-?[\d.]+(?:e[+-]?\d+)?|)(?=[ \t]*(?:#|;|$))/gimu;

/** The problem's text: from an example or typed, with a field for each of its numbers. The text alone counts. */
export class Editor {
  /** @type {Map<string, string>} */
  #examples = new Map();

  /** @type {{ example: string, rules: string }[]} the user's own texts that an example replaced, the latest last */
  #drafts = [];

  /**
   * @param {Settings} settings
   * @param {() => unknown} refresh asks for all that the view shows
   */
  constructor(settings, refresh) {
    const { form } = settings;
    this.settings = settings;
    this.refresh = refresh;
    this.uploads = new Uploads(settings);
    this.loading = new Task(part(form, "examples-status"), { refresh, failed: () => takeDown(form) });
    this.reading = new Task(part(form, "upload-status"));
    this.revert = button(form, "revert", () => this.#replace({}));
    this.restore = button(form, "restore", () => this.#replace(this.#drafts.pop() ?? {}, "unshift"));
    find(form, "[data-field=example]", HTMLSelectElement).addEventListener("change", ({ target }) =>
      this.#replace({ example: /** @type {HTMLSelectElement} */ (target).value }),
    );
    settings.watch(["rules", "tables"], () => this.show());
    settings.watch(["rules"], () => this.reading.dismiss());
    onFiles(form, (files) => this.#add(files));
  }

  /** Fetches the examples, once. */
  ready() {
    return this.loading.answer("examples", "Fetching the examples", async (ask) => {
      const examples = await ask("examples", {});
      const typed = this.settings.get("rules");
      this.#examples = new Map(Object.entries(examples));
      const options = [...this.#examples.keys()].map((name) => html("option", { value: name }, titled(name)));
      fill(find(this.settings.form, "[data-field=example]", HTMLSelectElement), ...options);
      if (typed === "") this.settings.set({ rules: undefined });
      this.show();
      return true;
    });
  }

  /** The text of the chosen example. */
  example() {
    return this.#examples.get(this.#exampleName()) ?? "";
  }

  source() {
    const [blank] = [...this.#numbers()].find(([, value]) => value === "") ?? [];
    if (blank) throw new Refusal(`${blank} needs a number`, { field: `let ${blank}` });
    return this.uploads.source();
  }

  values() {
    return new Map([...this.#numbers()].map(([name, value]) => [name, Number(value)]));
  }

  /** Brings the controls round the text up to date. */
  show() {
    const { settings } = this;
    const own = !settings.isDefault("rules");
    find(settings.form, "[data-field=example]", HTMLSelectElement).value = this.#exampleName();
    this.revert.hidden = !own;
    this.restore.hidden = this.#drafts.length === 0;
    this.#showNumbers();
    const missing = this.uploads.missing();
    const tables = [...this.uploads.listed().keys()].map((name) => {
      const rest = [...this.uploads.listed()].filter(([other]) => other !== name);
      const remove = action("remove", "Remove", () => settings.edit({ tables: listing(rest) }));
      return html(
        "li",
        {},
        html("span", {}, html("code", {}, `file "${name}"`), missing.includes(name) && html("em", {}, "missing")),
        remove,
      );
    });
    fill(part(settings.form, "uploaded"), ...tables);
  }

  #exampleName() {
    return this.#examples.has(this.settings.get("example")) ? this.settings.get("example") : "clock";
  }

  /**
   * Shows another text, and keeps the user's own.
   * @param {{ example?: string, rules?: string }} next
   * @param {"push" | "unshift"} keep whether this one comes back first or last
   */
  #replace(next, keep = "push") {
    const { settings } = this;
    if (!settings.isDefault("rules")) {
      this.#drafts[keep]({ example: settings.get("example"), rules: settings.get("rules") });
      settings.bookmark();
    }
    settings.edit({ rules: undefined, ...next });
  }

  /** @param {File[]} files */
  #add(files) {
    const note = fill(part(this.settings.form, "upload-note"));
    find(this.settings.form, "details", HTMLDetailsElement).open = true;
    this.reading.run("Reading", async () => {
      for (const file of files) {
        const upload = await readUpload(file, this.uploads.bytes(file.name.normalize()));
        if (this.uploads.surprises(upload)) {
          note.append(verdict("caution", `This ${upload.name} differs from the one that the link was made with.`));
          this.settings.bookmark();
        }
        const tables = listing(this.uploads.listed().set(upload.name, upload.digest));
        // A link's step and branch still hold for the file that it was made with.
        if (tables === this.settings.get("tables")) this.refresh();
        else this.settings.edit({ tables });
        this.show();
      }
    });
  }

  /** @returns {Map<string, string>} */
  #numbers() {
    return new Map([...this.settings.get("rules").matchAll(NUMBERED)].map(([, , name, value]) => [name, value]));
  }

  /** The fields stay in place while their names do, since one of them may be in use. */
  #showNumbers() {
    const box = part(this.settings.form, "lets");
    const numbers = this.#numbers();
    const names = [...numbers.keys()];
    if (box.dataset.names !== names.join())
      fill(box, ...names.map((name) => this.#field(name))).dataset.names = names.join();
    box.querySelectorAll("input").forEach((input, index) => {
      const value = numbers.get(names[index]) ?? "";
      if (input.value !== value) input.value = value;
    });
  }

  /** @param {string} name */
  #field(name) {
    const input = html("input", { type: "number", step: "any", "data-field": `let ${name}` });
    input.addEventListener("input", () => {
      const rules = this.settings
        .get("rules")
        .replace(NUMBERED, (all, start, found) => (found === name ? start + input.value : all));
      this.settings.edit({ rules }, true);
    });
    return html("label", { class: "field verbatim" }, html("span", {}, name), input);
  }
}

/** @param {string} name such as `prime-circles` */
const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

/** The report on a draw, as `shuffle --report` writes it. It is asked for only while it is open. */

import { find, part } from "../dom.js";
import { Task } from "../task.js";

export class Report {
  /**
   * @param {HTMLFormElement} form
   * @param {() => object | undefined} question of the draw that is shown, if it has orders
   */
  constructor(form, question) {
    this.question = question;
    this.box = find(form, ".reporting", HTMLDetailsElement);
    this.task = new Task(part(form, "report-status"));
    // A shadow root keeps its style sheet and the page's apart.
    this.root = part(form, "report").attachShadow({ mode: "open" });
    this.box.addEventListener("toggle", () => this.show());
  }

  clear() {
    this.task.cancel();
    this.root.replaceChildren();
  }

  show() {
    const question = this.question();
    this.clear();
    if (!this.box.open || !question) return;
    this.task.run("Writing the report", async (ask) => {
      /** @type {{ style: string, body: string }} */
      const { style, body } = await ask("shuffle/report", question);
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(style);
      this.root.adoptedStyleSheets = [sheet];
      // The service has escaped all that came from the user.
      this.root.replaceChildren(...new DOMParser().parseFromString(body, "text/html").body.childNodes);
    });
  }
}

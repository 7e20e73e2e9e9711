import { button, fill, find, instance } from "./dom.js";

/**
 * @typedef {object} Playable
 * @property {(steps: number) => Promise<boolean>} move forwards, or back if negative; false if it failed or can get no further
 * @property {() => unknown} reset
 * @property {() => unknown} finish
 * @property {() => boolean} finished
 */

/** Steps a second, for each notch of the speed slider. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 300, 1000, 5000];

/** Reset, step back, play, step, finish and speed. */
export class Player {
  /**
   * The play-back that is running. A loop that no longer finds itself here ends, whatever it was waiting for.
   * @type {object | undefined}
   */
  #run;

  /** @type {Promise<unknown>} the single steps that are under way. Each starts from where the last one ended */
  #stepping = Promise.resolve();

  /**
   * @param {HTMLElement} box gets the controls in front of its own
   * @param {Playable} playable
   * @param {number} notch of the speed slider, to begin with
   */
  constructor(box, playable, notch) {
    box.prepend(instance("player"));
    this.playable = playable;
    this.speed = find(box, "[name=speed]", HTMLInputElement);
    this.speed.value = String(notch);
    this.speedText = find(box, ".speed output", HTMLOutputElement);
    this.speed.addEventListener("input", () => this.#show());
    this.toggle = button(box, "play", () => (this.#run ? this.pause() : this.#play()));
    for (const name of /** @type {const} */ (["reset", "finish"])) {
      button(box, name, () => {
        this.pause();
        playable[name]();
      });
    }
    this.steppers = Object.entries({ back: -1, step: 1 }).map(([name, steps]) =>
      button(box, name, () => {
        this.pause();
        this.#stepping = this.#stepping.then(() => playable.move(steps));
      }),
    );
  }

  /** @param {boolean} allowed */
  allowSteps(allowed) {
    for (const stepper of this.steppers) stepper.disabled = !allowed;
  }

  pause() {
    this.#run = undefined;
    this.#show();
  }

  async #play() {
    const run = {};
    this.#run = run;
    this.#show();
    if (this.playable.finished()) await this.playable.reset();
    let owed = 1;
    for (let then = performance.now(); this.#run === run; ) {
      const steps = Math.floor(owed);
      if (steps > 0 && !(await this.playable.move(steps)) && this.#run === run) this.pause();
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      // Time spent waiting for an answer, or in a hidden tab, is not made up for.
      owed += (Math.min(now - then, 200) / 1000) * this.stepsPerSecond() - steps;
      then = now;
    }
  }

  stepsPerSecond() {
    return SPEEDS[this.speed.valueAsNumber];
  }

  #show() {
    const playing = this.#run !== undefined;
    this.toggle.classList.toggle("playing", playing);
    fill(find(this.toggle, "span", HTMLElement), playing ? "Pause" : "Play");
    this.speedText.value = `${this.stepsPerSecond()}/s`;
    this.speed.setAttribute("aria-valuetext", `${this.stepsPerSecond()} steps a second`);
    // A screen reader is told of single steps only.
    for (const note of this.speed.form?.querySelectorAll(".narration") ?? [])
      note.ariaLive = playing ? "off" : "polite";
  }
}

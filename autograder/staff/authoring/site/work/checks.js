// Choosing an exercise, checking it, and its hints.

import { byId, element } from "./dom.js";
import { resultElements } from "./results.js";

const STOP_PATIENCE_MS = 5000; // a check stops by itself as soon as it next waits for the student's code
const SLOW_TEST_MS = 6000;
const SLOW =
  "A test is taking long, so your code may have an endless loop. Wait to see the line where it is stopped, " +
  "which can take a minute or more. You can also change your code and check again now.";

export class Checks {
  #running;
  #wanted;
  #isSlow = false;
  #hasChecked = false;

  constructor(page, store, python, goTo) {
    Object.assign(this, { page, store, python, goTo });
    byId("check").onclick = () => this.run(this.exercise.id);
    byId("check-week").onclick = () => this.run(null);
    byId("stop").onclick = () => {
      this.#wanted = undefined;
      python.stop(STOP_PATIENCE_MS);
    };
    byId("hint").onclick = () => {
      store.set("hints", this.exercise.id, Math.min(this.#hintsSeen() + 1, this.exercise.hints.length));
      this.#showHints();
      byId("hints").lastChild?.scrollIntoView({ block: "nearest" });
    };
  }

  choose(exercise) {
    this.exercise = exercise;
    byId("exercise").value = exercise.id;
    this.#showHints();
  }

  #hintsSeen() {
    return this.store.all("hints")[this.exercise.id] ?? 0;
  }

  #showHints() {
    const { hints } = this.exercise;
    const seen = hints.slice(0, this.#hintsSeen());
    byId("hints").replaceChildren(...seen.map((hint, index) => element("p", { className: "note" }, `Hint ${index + 1} of ${hints.length}: ${hint}`)));
    byId("hint").ariaDisabled = seen.length === hints.length;
    byId("hint").textContent = seen.length === hints.length ? "No more hints" : "Hint";
  }

  /** A request that comes during a check is run next, unless it asks for the same check of the same code. */
  async run(exercise) {
    if (byId("check").disabled) return;
    this.#wanted = JSON.stringify({ exercise, files: this.store.all("files") });
    if (this.#running) return this.#dropIfOutdated();
    byId("stop").hidden = false;
    while (this.#wanted && this.#wanted !== this.#running) {
      this.#running = this.#wanted;
      await this.#check(JSON.parse(this.#running).exercise);
    }
    this.#running = undefined;
    if (document.activeElement === byId("stop")) byId("check").focus();
    byId("stop").hidden = true;
  }

  #dropIfOutdated() {
    if (this.#isSlow && this.#wanted !== this.#running) this.python.stop(STOP_PATIENCE_MS);
  }

  async #check(exercise) {
    const say = (text) => (byId("status").textContent = text);
    let timer;
    const showProgress = (kind, text) => {
      clearTimeout(timer);
      say(this.#isSlow ? `${text} ${SLOW}` : text);
      if (this.#isSlow || !this.python.isStarted) return;
      timer = setTimeout(() => {
        this.#isSlow = true;
        showProgress(kind, text);
        this.#dropIfOutdated();
      }, SLOW_TEST_MS);
    };
    byId("results").replaceChildren();
    byId("below").scrollTop = 0;
    say(this.#hasChecked ? "Getting ready to check." : "Getting ready to check. Python takes a while to start the first time.");
    try {
      const checked = await this.python.ask("check", { exercise }, { show: showProgress });
      this.#hasChecked = true;
      byId("results").replaceChildren(...resultElements(checked, this.goTo));
      say(checked.result.passed ? `${checked.total} ${this.#nextStep(exercise)}` : checked.total);
    } catch (error) {
      say(error.message);
    } finally {
      clearTimeout(timer);
      this.#isSlow = false;
    }
  }

  #nextStep(exercise) {
    const ids = this.page.exercises.map(({ id }) => id);
    if (exercise) return `Next: ${ids[ids.indexOf(exercise) + 1] ?? "check the whole week"}.`;
    return `Next: compare your code with the handout's rules, ${this.page.lab ? "do the lab, " : ""}and download your work to hand it in.`;
  }
}

// The week's lab. Running a cell first runs those above it that have not run on the present code.

import { addOutput, button, byId, element } from "./dom.js";
import { download } from "./runtime.js";

export class Lab {
  #code = []; // the cells that can be run
  #ranOn; // the student's code and the Python that the cells have run on
  #busy = false;
  #stopped = false;

  constructor(page, store, python, makeEditor) {
    Object.assign(this, { page, store, python, makeEditor });
  }

  async open() {
    const cells = await (await download(this.page.lab)).json();
    byId("cells").replaceChildren(...cells.map((cell) => this.#element(cell)));
    byId("lab-run").onclick = () => this.#run(this.#code.at(-1));
    byId("lab-stop").onclick = () => {
      this.#stopped = true;
      this.python.stop();
    };
  }

  #element(cell) {
    if (cell.kind === "text") return element("div", { innerHTML: cell.html }); // rendered when the site was built
    const saved = () => this.store.all("cells")[cell.id] ?? cell.source;
    const save = (text) => this.store.set("cells", cell.id, text === cell.source ? undefined : text);
    return cell.kind === "code" ? this.#codeCell(saved, save) : this.#field(cell, saved, save);
  }

  /** In the notebook, an answer is a text cell that starts with its heading. */
  #field(cell, saved, save) {
    const written = () => (saved() === cell.source ? "" : saved().replace(cell.heading, "").trimStart());
    const field = element("textarea", { value: written(), rows: cell.rows, dir: "auto" });
    field.oninput = () => save(field.value ? `${cell.heading}\n\n${field.value}` : cell.source);
    this.store.addEventListener("replaced", () => {
      if (field.value.trimStart() !== written()) field.value = written();
    });
    return element("label", { className: "answer" }, cell.label, field);
  }

  #codeCell(saved, onChange) {
    const number = this.#code.length + 1;
    const onRun = () => this.#run(cell);
    const editor = this.makeEditor({ text: saved(), label: `Cell ${number}`, onChange, onRun });
    const cell = { number, editor, output: element("div", { className: "output" }) };
    this.#code.push(cell);
    this.store.addEventListener("replaced", () => editor.replace(saved()));
    return element("div", { className: "cell" }, editor.element, button(`Run cell ${number}`, onRun), cell.output);
  }

  async #run(last) {
    if (this.#busy || !last || byId("lab-run").disabled) return;
    const say = (text) => (byId("lab-status").textContent = text);
    const code = Object.entries(this.store.everything()).filter(([, week]) => week.files);
    const now = JSON.stringify([this.python.starts, code.map(([name, week]) => [name, week.files])]);
    let afresh = now !== this.#ranOn;
    for (const cell of afresh ? this.#code : []) {
      cell.ran = undefined;
      cell.output.replaceChildren();
    }
    this.#busy = true;
    this.#stopped = false;
    byId("lab-stop").hidden = false;
    try {
      for (const cell of this.#code.slice(0, last.number)) {
        if (this.#stopped) throw new Error("Stopped.");
        const source = cell.editor.text();
        if (cell !== last && cell.ran === source) continue;
        const show = (kind, content) => (kind === "progress" ? say(content) : addOutput(cell.output, kind, content));
        say(`Running cell ${cell.number} of ${this.#code.length}.`);
        cell.output.replaceChildren();
        await this.python.ask("cell", { source, afresh }, { show });
        this.#ranOn = now;
        cell.ran = source;
        afresh = false;
      }
      say(`The lab has run up to cell ${last.number} of ${this.#code.length}.`);
    } catch (error) {
      say(error.message);
    } finally {
      this.#busy = false;
      if (document.activeElement === byId("lab-stop")) byId("lab-run").focus();
      byId("lab-stop").hidden = true;
    }
  }
}

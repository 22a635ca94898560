// The week's files, each in an editor.

import { button, byId } from "./dom.js";

export class Code {
  #editors = new Map();

  constructor(stubs, store, makeEditor, onRun) {
    Object.assign(this, { stubs, store, makeEditor, onRun });
    store.addEventListener("replaced", () => this.#refresh());
    byId("restart").onclick = () => {
      if (!confirm(`Replace your ${this.path} with the course's starting version? Undo in the editor brings yours back.`)) return;
      this.#save(this.path, stubs[this.path]);
      this.#refresh();
    };
    this.#refresh();
  }

  files() {
    return Object.fromEntries(Object.entries({ ...this.stubs, ...this.store.all("files") }).filter(([, text]) => text !== null));
  }

  /** Take these files in place of all present ones. */
  replaceAll(files) {
    for (const path of Object.keys({ ...this.stubs, ...this.store.all("files"), ...files })) {
      this.#save(path, files[path] ?? (path in this.stubs ? null : undefined));
    }
  }

  #save(path, text) {
    const isChanged = text !== this.stubs[path];
    this.store.set("files", path, isChanged ? text : undefined);
    if (!isChanged) this.store.set("stubs", path, undefined);
    else if (!(path in this.store.all("stubs"))) this.store.set("stubs", path, this.stubs[path]);
  }

  #refresh() {
    const files = this.files();
    for (const [path, editor] of this.#editors) {
      if (path in files) editor.replace(files[path]);
    }
    const paths = Object.keys(files);
    const short = (path) => path.slice(path.indexOf("/") + 1);
    byId("files").replaceChildren(...paths.map((path) => button(short(path), () => this.open(path), { value: path })));
    this.open(this.path in files ? this.path : paths[0]);
  }

  open(path, line, focus) {
    const files = this.files();
    if (!(path in files)) return;
    if (!this.#editors.has(path)) {
      const onChange = (text) => this.#save(path, text);
      this.#editors.set(path, this.makeEditor({ text: files[path], label: path, onChange, onRun: this.onRun, numbered: true }));
    }
    const editor = this.#editors.get(path);
    this.path = path;
    if (byId("editor").firstChild !== editor.element) byId("editor").replaceChildren(editor.element);
    for (const each of byId("files").children) each.ariaPressed = each.value === path;
    byId("start").hidden = !(path in this.stubs);
    byId("stub").textContent = this.stubs[path] ?? "";
    byId("corrected").hidden = (this.store.all("stubs")[path] ?? this.stubs[path]) === this.stubs[path];
    if (line) editor.goTo(line, focus);
  }

  /** Open the first of these functions or classes that some file defines. */
  openDefinition(names, focus) {
    for (const name of names) {
      const definition = new RegExp(`^\\s*(async +)?(def|class) +${name.split(".").at(-1)}\\b`);
      for (const [path, text] of Object.entries(this.files())) {
        const line = text.split("\n").findIndex((each) => definition.test(each)) + 1;
        if (line) return this.open(path, line, focus);
      }
    }
  }
}

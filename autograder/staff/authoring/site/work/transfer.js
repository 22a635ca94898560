// Downloading the zip to hand in, and loading a zip or a folder.

import { byId, element } from "./dom.js";

const MAX_MB = 50;
const NOT_WORK = /\/(\.[^/]*|__pycache__|venv|node_modules)\//;

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function offerTransfer(store, python, code) {
  const say = (...parts) => byId("transfer").replaceChildren(...parts);

  async function save() {
    say("Packing your work.");
    const { name, data, held, unwritten } = await python.ask("pack");
    const bytes = Uint8Array.from(atob(data), (each) => each.charCodeAt(0));
    element("a", { href: URL.createObjectURL(new Blob([bytes], { type: "application/zip" })), download: name }).click();
    const warning = unwritten.length ? ` Not written yet: ${unwritten.join(", ")}.` : "";
    say(`${name} holds ${held.join(", ")}.${warning} Nothing has been sent.`, byId("hand-in").content.cloneNode(true));
  }

  async function load(input) {
    const files = [...input.files].filter((file) => !NOT_WORK.test(file.webkitRelativePath));
    input.value = "";
    if (!files.length) return;
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MB * 2 ** 20) {
      throw new Error(`That is more than ${MAX_MB} MB. Choose only this week's folder.`);
    }
    say("Reading your files.");
    const chosen = {};
    for (const file of files) chosen[file.webkitRelativePath || file.name] = await inBase64(file);
    const work = await python.ask("load", { chosen });
    const paths = Object.keys(work.files).join(", ");
    const hasWork = Object.keys({ ...store.all("files"), ...store.all("cells") }).length > 0;
    if (hasWork && !confirm(`Replace this week's code on this page with ${paths}? Answers that you load replace yours too.`)) {
      return say("Nothing was loaded.");
    }
    code.replaceAll(work.files);
    for (const [id, source] of Object.entries(work.cells)) store.set("cells", id, source);
    store.announce();
    say([`Loaded ${paths}.`, ...work.notes].join(" "));
  }

  const sayError = (error) => say(error.message);
  byId("download").onclick = () => save().catch(sayError);
  for (const kind of ["zip", "folder"]) {
    const input = byId(`${kind}-input`);
    byId(`load-${kind}`).onclick = () => input.click();
    input.onchange = () => load(input).catch(sayError);
  }
}

// The work page: it connects the parts, and follows the address, which names an exercise or the lab.

import { offerCalls } from "./call.js";
import { Checks } from "./checks.js";
import { Code } from "./code.js";
import { byId } from "./dom.js";
import { editorMaker } from "./editor.js";
import { Lab } from "./lab.js";
import { Python } from "./python.js";
import { Store } from "./store.js";
import { offerTransfer } from "./transfer.js";

const page = JSON.parse(byId("data").textContent);
const store = new Store(new URL("..", location.href).pathname, page.package);
// The student's own calls and the lab have a Python of their own, so that they cannot affect a check.
export const checker = new Python(page, () => store.everything());
const runner = new Python(page, () => store.everything());

const makeEditor = await editorMaker(page.editor);
const code = new Code(page.stubs, store, makeEditor, () => checks.run(checks.exercise.id));
const checks = new Checks(page, store, checker, (file, line) => code.open(file, line));
offerCalls(store, runner, makeEditor);
offerTransfer(store, checker, code);
let labOpened;

/** A narrow screen shows one view at a time. A wide one shows the code beside the handout or the lab. */
function showView(view) {
  document.body.dataset.view = view;
  if (view !== "code") document.body.dataset.reading = view;
  for (const each of byId("views").children) each.ariaPressed = each.value === view;
  if (view === "lab") {
    labOpened ??= new Lab(page, store, runner, makeEditor).open().catch((error) => {
      labOpened = undefined;
      byId("lab-status").textContent = `The lab could not be loaded (${error.message}). Reload the page.`;
    });
  }
}

function showExercise(exercise, focus) {
  checks.choose(exercise);
  const headings = byId("handout").querySelectorAll(":is(h2, h3, h4) > code:first-child");
  const heading = [...headings].find((each) => each.textContent === exercise.id);
  if (heading) byId("handout").scrollTop = heading.parentNode.offsetTop;
  code.openDefinition(exercise.names, focus);
}

function follow(focus) {
  const name = decodeURIComponent(location.hash.slice(1));
  const exercise = page.exercises.find(({ id }) => id === name);
  if (exercise) {
    if (focus) showView("code");
    showExercise(exercise, focus);
  } else if (name === "lab" && page.lab) {
    showView("lab");
  }
}

for (const each of byId("views").children) each.onclick = () => showView(each.value);
// A keyboard can scroll a wide formula or table only if it can take the focus.
for (const each of byId("handout").querySelectorAll(".formula, .table-wrapper")) each.tabIndex = 0;
byId("exercise").onchange = ({ target }) => {
  history.replaceState(null, "", `#${target.value}`);
  follow(false);
};
byId("skip").onclick = () => {
  showView("code");
  byId("editor").querySelector(".cm-content").focus();
};
byId("handout").onclick = ({ target }) => {
  if (target.closest("a")?.href === location.href) follow(true);
};
addEventListener("hashchange", () => follow(true));
addEventListener("beforeunload", (event) => {
  if (!store.isSaved) event.preventDefault();
});
store.addEventListener("stored", () => {
  byId("unsaved").hidden = store.isSaved;
  byId("saved").hidden = !store.isSaved;
});
checks.choose(page.exercises[0]);
code.openDefinition(page.exercises[0].names, false);
showView("handout");
follow(false);

const canRun = page.hasPython && "WebAssembly" in self && "DecompressionStream" in self;
const canWait = canRun && "Suspending" in WebAssembly;
byId("old-browser").hidden = canWait || !page.hasPython;
for (const each of document.querySelectorAll("[data-needs=python]")) each.disabled = !canRun;
for (const each of document.querySelectorAll("[data-needs=checks]")) each.disabled = !(canWait && page.canCheck);
if (canWait && page.canCheck) checker.ask("prepare").catch(() => {}); // a check meets the same error, and shows it

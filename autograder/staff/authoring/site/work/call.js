// Trying a call of one's own.

import { addOutput, byId } from "./dom.js";

export function offerCalls(store, python, makeEditor) {
  const output = byId("call-output");
  let busy = false;

  async function run() {
    if (busy || byId("call-run").disabled) return;
    const show = (kind, content) => {
      output.querySelector(".progress")?.remove();
      addOutput(output, kind, content);
    };
    busy = true;
    output.replaceChildren();
    byId("call-stop").hidden = false;
    try {
      await python.ask("call", { source: editor.text() }, { show });
      if (!output.querySelector(":not(.progress)")) show("note", "It printed nothing, and gave no value.");
    } catch (error) {
      show("error", error.message);
    } finally {
      busy = false;
      if (document.activeElement === byId("call-stop")) byId("call-run").focus();
      byId("call-stop").hidden = true;
      output.scrollIntoView({ block: "nearest" });
    }
  }

  const onChange = (text) => store.set("call", "text", text);
  const editor = makeEditor({ text: store.all("call").text ?? "", label: "A call to try", onChange, onRun: run });
  byId("call").append(editor.element);
  byId("call-run").onclick = run;
  byId("call-stop").onclick = () => python.stop();
}

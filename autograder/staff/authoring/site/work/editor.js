// An editor for Python. Tab is not bound, so it always moves on to the next control.

import { newLine } from "./indentation.js";
import { moduleAddress } from "./runtime.js";

export async function editorMaker(address) {
  const cm = await import(await moduleAddress(address));
  const fromElsewhere = cm.Annotation.define();

  return function makeEditor({ text, label, onChange, onRun, numbered = false }) {
    const run = () => {
      onRun();
      return true;
    };
    const view = new cm.EditorView({
      doc: text,
      extensions: [
        numbered ? [cm.lineNumbers(), cm.highlightActiveLineGutter(), cm.search({ top: true })] : [],
        cm.EditorView.lineWrapping,
        cm.highlightSpecialChars(),
        cm.history(),
        cm.indentUnit.of("    "),
        cm.bracketMatching(),
        cm.python(),
        cm.syntaxHighlighting(cm.classHighlighter),
        cm.keymap.of([{ key: "Mod-Enter", run }, { key: "Enter", run: newLine }]),
        cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...(numbered ? cm.searchKeymap : [])]),
        cm.EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        cm.EditorView.updateListener.of((update) => {
          const isTyped = !update.transactions.some((each) => each.annotation(fromElsewhere));
          if (update.docChanged && isTyped) onChange(update.state.doc.toString());
        }),
      ],
    });
    return {
      element: view.dom,
      text: () => view.state.doc.toString(),
      /** This can be undone with the editor's own undo. */
      replace(next) {
        if (next === view.state.doc.toString()) return;
        view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: next }, annotations: fromElsewhere.of(true) });
      },
      goTo(number, focus = true) {
        const line = view.state.doc.line(Math.min(Math.max(number, 1), view.state.doc.lines));
        const anchor = line.from + line.text.search(/\S|$/);
        view.dispatch({ selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "start", yMargin: 30 }) });
        if (focus) view.focus();
      },
    };
  };
}

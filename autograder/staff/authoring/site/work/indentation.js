// What Enter does in the editor. It goes by lines, because CodeMirror's own guess can be far off in unfinished code.

const LEVEL = 4;
const STRING_OR_COMMENT = /(["'])(?:\\.|(?!\1)[^\\])*\1|#.*/g;
const FOLLOWS = { elif: ["if", "elif"], else: ["if", "elif", "except"], except: ["try", "except"], finally: ["try", "except", "else"] };
const LEAVES_BLOCK = ["return", "raise", "pass", "break", "continue"];

const depthOf = (line) => line.search(/\S|$/);
const codeOf = (line) => line.replace(STRING_OR_COMMENT, (_, quote) => (quote ? '""' : "")).trim();
const firstWord = (code) => code.match(/^\w*/)[0];
const goesOn = (code) => code.endsWith("\\") || code.split(/[([{]/).length > code.split(/[)\]}]/).length;

/** Where a line such as `else:` belongs: under the nearest statement that it can follow. */
function clauseDepth(word, depth, linesAbove) {
  let deepest = depth;
  for (const line of linesAbove.reverse()) {
    const code = codeOf(line);
    if (depthOf(line) > deepest || /^([)\]}]|$)/.test(code)) continue;
    if (FOLLOWS[word].includes(firstWord(code))) return depthOf(line);
    // A loop can have an `else` too, but only the student can know that it is meant.
    if (depthOf(line) === depth && ["for", "while", "async"].includes(firstWord(code)) && word === "else") break;
    deepest = depthOf(line) - 1;
  }
  return depth;
}

export function newLine(view) {
  const { from, to } = view.state.selection.main;
  const start = view.state.doc.lineAt(from).from;
  const before = view.state.sliceDoc(start, from);
  const code = codeOf(before);
  const word = firstWord(code);
  let depth = depthOf(before);
  let surplus = 0;
  if (Object.hasOwn(FOLLOWS, word) && code.endsWith(":")) {
    surplus = depth - clauseDepth(word, depth, view.state.sliceDoc(0, start).split("\n"));
    depth -= surplus;
  }
  let indentation = before.slice(0, depth);
  if (/[:([{]$/.test(code)) {
    indentation += " ".repeat(LEVEL);
  } else if (LEAVES_BLOCK.includes(word) && !goesOn(code) && to === view.state.doc.lineAt(to).to) {
    indentation = indentation.slice(0, -LEVEL);
  }
  view.dispatch({
    changes: [{ from: start, to: start + surplus }, { from, to, insert: `\n${indentation}` }],
    selection: { anchor: from - surplus + 1 + indentation.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

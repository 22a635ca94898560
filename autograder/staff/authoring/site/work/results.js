// What a check has found, as elements.

import { button, element } from "./dom.js";

const MARKS = { passed: "✓", partial: "~", failed: "✗", waiting: "·" };
const mark = (state) => element("span", { className: `mark ${state}`, role: "img", ariaLabel: state }, MARKS[state]);

function exerciseRow(exercise) {
  const steps = exercise.checkpoints.flatMap((state, index) => [` ${index + 1}`, mark(state)]);
  return element(
    "li",
    {},
    mark(exercise.state),
    element("strong", {}, exercise.id),
    `: ${exercise.words}`,
    ...exercise.figures.map((figure) => element("div", {}, figure)),
    steps.length > 0 && element("div", {}, "Checkpoints:", ...steps),
  );
}

function findingBox(finding, index, goTo) {
  const { file, line } = finding;
  return element(
    "details",
    { className: "finding", open: index === 0 },
    element("summary", {}, finding.heading),
    ...finding.lines.map(({ text, isCode }) => element(isCode ? "pre" : "p", {}, text)),
    finding.rule && element("p", {}, element("strong", {}, "The rule: "), finding.rule),
    finding.output && element("p", {}, "Your code printed:"),
    finding.output && element("pre", {}, finding.output),
    ...finding.remarks.map((remark) => element("p", { className: "note" }, remark)),
    file && line && button(`Go to ${file}, line ${line}`, () => goTo(file, line)),
  );
}

export function resultElements(checked, goTo) {
  return [
    element("ul", { className: "exercises" }, ...checked.exercises.map(exerciseRow)),
    ...checked.notes.map((note) => element("p", { className: "note" }, note)),
    ...checked.findings.map((finding, index) => findingBox(finding, index, goTo)),
  ];
}

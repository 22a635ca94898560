// Sphinx's search accepts a page that lacks one of the words if another word is short. Here a page needs them all.

// Readers and handouts often have different words for the same thing.
const SAME_MEANING = [
  ["due", "deadline", "deadlines"],
  ["submit", "submission", "submissions", "submitting", "upload"],
  ["late", "lateness", "penalty", "penalties"],
  ["install", "installation", "installing", "setup"],
  ["clone", "download"],
  ["points", "grade", "grades", "grading"],
  ["exercises", "homework", "assignment", "assignments"],
];
const [PAGE, SCORE] = [0, 4]; // positions in one of Sphinx's results
const searchFor = Search.performTermsSearch;

function pagesWith(word, excluded) {
  const others = SAME_MEANING.find((words) => words.includes(word)) ?? [];
  const results = [word, ...others].flatMap((each) => searchFor(new Set([each]), excluded));
  results.sort((a, b) => a[SCORE] - b[SCORE]); // a page keeps its last result, which is its best
  return new Map(results.map((result) => [result[PAGE], result]));
}

Search.performTermsSearch = (words, excluded) => {
  const found = [...words].map((word) => pagesWith(word, excluded));
  const score = (page) => found.reduce((sum, pages) => sum + pages.get(page)[SCORE], 0) / found.length;
  return [...(found[0] ?? [])]
    .filter(([page]) => found.every((pages) => pages.has(page)))
    .map(([page, result]) => result.with(SCORE, score(page)));
};

"""Find the quick checks in a handout, and check their form and their answers."""

import ast
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from autograder.files import decode
from autograder.staff.authoring.references import run_with_references
from autograder.trusted.course import Week

SECONDS = 60
_START = re.compile(r"\s*<!--\s*quiz\b:?(.*?)-->\s*")
_END = re.compile(r"\s*<!--\s*end\s*-->\s*")
_CHOICE = re.compile(r"\s*<details>\s*<summary>(.*?)</summary>\s*(.*?)\s*</details>\s*")
_CODE = re.compile(r"<code>(.*?)</code>")
_EVALUATE = """
import ast, importlib
names = {name: value for name, value in vars(importlib.import_module(given["package"])).items() if name[0] != "_"}
answer = []
for expression, literals in given["checks"]:
    try:
        value = eval(expression, dict(names))
        equal = [text is not None and bool(value == ast.literal_eval(text)) for text in literals]
        answer.append([repr(value), equal])
    except Exception as error:
        answer.append([f"{type(error).__name__}: {error}", None])
"""


@dataclass(frozen=True)
class Choice:
    line: int  # lines count from 0
    label: str  # as HTML
    explanation: str

    @property
    def right(self) -> bool:
        return self.explanation.startswith("Yes.")

    @property
    def literal(self) -> str | None:
        """The code in the label, if it is a Python literal."""
        if not (code := _CODE.search(self.label)):
            return None
        text = html.unescape(code[1])
        try:
            ast.literal_eval(text)
        except (SyntaxError, ValueError, TypeError):
            return None
        return text


@dataclass
class Quiz:
    start: int
    expression: str  # empty if the answer cannot be computed
    end: int | None = None
    choices: list[Choice] = field(default_factory=list)
    malformed: list[int] = field(default_factory=list)  # lines that begin a choice and are not one


def find_quizzes(text: str) -> list[Quiz]:
    """A quick check that is only shown in a code block is not one."""
    blocks = (token.map for token in MarkdownIt().parse(text) if token.type in ("fence", "code_block"))
    code = {line for span in blocks if span for line in range(*span)}
    found: list[Quiz] = []
    for number, line in enumerate(text.split("\n")):
        if number in code:
            continue
        if start := _START.fullmatch(line):
            found.append(Quiz(number, start[1].strip()))
        elif not found or found[-1].end is not None:
            continue
        elif _END.fullmatch(line):
            found[-1].end = number
        elif choice := _CHOICE.fullmatch(line):
            found[-1].choices.append(Choice(number, choice[1], choice[2]))
        elif line.lstrip().startswith("<details"):
            found[-1].malformed.append(number)
    return found


def _form_problems(quiz: Quiz) -> Iterator[tuple[int, str]]:
    if quiz.end is None:
        yield quiz.start, "the quick check has no <!-- end -->"
    for line in quiz.malformed:
        yield line, "write a choice on one line, as <details><summary>CHOICE</summary>EXPLANATION</details>"
    if len(quiz.choices) < 2:
        yield quiz.start, "a quick check needs at least two choices"
    if sum(choice.right for choice in quiz.choices) != 1:
        yield quiz.start, 'exactly one explanation must start with "Yes."'
    for choice in quiz.choices:
        if not choice.right and not re.match(r"No\.\s+\S", choice.explanation):
            yield choice.line, 'the explanation of a wrong choice must start with "No." and say why'
        if any("<" in code for code in _CODE.findall(choice.label + choice.explanation)):
            yield choice.line, "write < as &lt; inside <code>, or a browser takes it for a tag"
        if quiz.expression and choice.right and choice.literal is None:
            yield choice.line, "the right choice must have a Python literal inside <code>"


def _answer_problems(week: Week, quizzes: list[Quiz]) -> Iterator[tuple[int, str]]:
    checks = [(quiz.expression, [choice.literal for choice in quiz.choices]) for quiz in quizzes]
    given = {"package": week.package, "checks": checks}
    answers = run_with_references([week], _EVALUATE, given, what="The quick checks", seconds=SECONDS)
    for quiz, (value, equal) in zip(quizzes, answers, strict=True):
        if equal is None:
            yield quiz.start, f"{quiz.expression} cannot be computed: {value}"
            continue
        for choice, same in zip(quiz.choices, equal, strict=True):
            if choice.right and not same:
                yield choice.line, f"the right choice is {choice.literal}, but the reference gives {value}"
            elif same and not choice.right:
                yield choice.line, f"{choice.literal} is called wrong, but it is what the reference gives"


def quiz_problems(week: Week) -> list[str]:
    handout = week.public / "README.md"
    if not handout.is_file():
        return []
    problems: list[tuple[int, str]] = []
    computed = []
    for quiz in find_quizzes(decode(handout.read_bytes(), errors="replace")):
        form_problems = list(_form_problems(quiz))
        problems += form_problems
        if quiz.expression and not form_problems:
            computed.append(quiz)
    if computed:
        problems += _answer_problems(week, computed)
    return [f"README.md, line {line + 1}: {problem}" for line, problem in sorted(problems)]

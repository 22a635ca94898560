"""Look for solutions, hidden tests, grades and the grading seed among files that are meant for students."""

import ast
import re
from collections.abc import Container, Iterator, Mapping

from autograder.files import decode, read_tree
from autograder.staff.authoring import stubs
from autograder.staff.authoring.markers import holds_markers, regions, standard
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.course.samples import solutions_in

from .unpacking import unpacked

_MIN_LENGTH = 22  # characters; a shorter file or expression may be the same by chance
_WORD = re.compile(r"""\w+|[^\w\s\\"'`]""")
_ESCAPE = re.compile(r'\\n",|\\+[nt]|^[ \t]*(>>>|\.\.\.|>|#+)(?= )', re.MULTILINE)
_RESULTS = re.compile(rb'\A(\xef\xbb\xbf)?student,status,score,max_score|"produced_by": \{|"reported": \{')


def _words(text: str) -> str:
    """The names, numbers and signs of a text, whatever its layout and quotation marks, and without escapes."""
    return f" {' '.join(_WORD.findall(_ESCAPE.sub(' ', text)))} "


def _length(words: str) -> int:
    return len(words.replace(" ", ""))


def _functions(data: bytes) -> Iterator[tuple[str, str]]:
    """Each function's name, and its code without docstring, comments or layout."""
    try:
        tree = ast.parse(data)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            yield node.name, f"{node.name} {[ast.dump(statement) for statement in body]}"


def _function_codes(files: Mapping[str, bytes]) -> set[str]:
    return {code for data in files.values() for _, code in _functions(data)}


def _given(week: Week, reference: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """The code that students are meant to have."""
    stub = stubs.generate(week)
    if stub is not None or not (package := week.package_in(week.public)):
        return stub or {}
    # A stub written by hand may share helpers with the reference, but not all that it has.
    own = read_tree(package) if package.is_dir() else {package.name: package.read_bytes()}
    return {} if _function_codes(reference) <= _function_codes(own) else own


def _solutions(source: str, text: str) -> Iterator[tuple[int, list[str]]]:
    """The first line and the lines of each marked region. Without markers, those of each function's body."""
    lines = text.split("\n")
    spans = [(begin + 1, end) for begin, end in regions(source, text)]
    try:
        nodes = [] if spans else list(ast.walk(ast.parse(text)))
    except SyntaxError:  # a week that is still being written
        nodes = []
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and (
            body := node.body[bool(ast.get_docstring(node)) :]
        ):
            spans.append((body[0].lineno - 1, node.end_lineno or 0))
    for begin, end in spans:
        yield begin + 1, [line for line in lines[begin:end] if not re.match(r"\s*(import|from) ", line)]


def _forms(lines: list[str]) -> Iterator[str]:
    """The ways in which a solution may have been copied: whole, without comments, or as the value it returns."""
    bare = _words("\n".join(re.sub(r"(^\s*|  )#.*", "", line) for line in lines))
    if (
        re.search(r"[^\w .=]|\b(for|if|in|and|or)\b", bare) or _length(bare) >= _MIN_LENGTH
    ):  # it does some work
        yield from (_words("\n".join(lines)), bare)
    if bare.startswith(" return ") and _length(value := bare.removeprefix(" return")) >= _MIN_LENGTH:
        yield value


def _staff_files(course: Course, week: Week) -> Iterator[tuple[str, bytes]]:
    assert week.private
    hidden = week.test_folders().get(True)
    for path, data in read_tree(hidden).items() if hidden else ():
        if path.endswith(".py") and "conftest" not in path:
            yield f"the hidden {path}", data
    for name, variant in solutions_in(week, "variants").items():
        yield from (
            (f"{path} of the variant {name}", data)
            for path, data in variant.items()
            if "__init__" not in path
        )
    people = (course.root / f"{name}.csv" for name in ("roster", "marks", "overrides"))
    for file in (week.private / "answers.md", week.private / "mistakes.yaml", *people):
        if file.is_file():
            yield f"the text of {file.relative_to(course.root).as_posix()}", file.read_bytes()


def _is_framework(path: str, data: bytes, known: Container[bytes] | None) -> bool:
    return f"{STUDENT_KIT}/autograder/" in path and (known is None or data in known)


def find_leaks(
    course: Course, files: Mapping[str, bytes], framework: Container[bytes] | None = None
) -> Iterator[str]:
    """Every week's secrets are looked for, whether it is released or not.

    The framework's own code is not searched. With no `framework`, that is every file in its folder, since a students'
    repository also has earlier versions.
    """
    readable = {
        path: data for path, data in unpacked(files).items() if not _is_framework(path, data, framework)
    }
    texts = {path: _words(decode(data, errors="replace")) for path, data in readable.items()}
    functions = {
        code: path for path, data in readable.items() if path.endswith(".py") for _, code in _functions(data)
    }
    weeks = course.weeks()
    for path, data in readable.items():
        if path.endswith(".py") and re.search(rb"#+\s*BEGIN SOLUTION", data):
            yield f"{path} holds a BEGIN SOLUTION marker"
        elif path.endswith(".py") and any(
            holds_markers(week, decode(data, errors="replace")) for week in weeks
        ):
            yield f"{path} holds the course's solution markers"
        if any(week.seed >= 10_000 and f" {week.seed} " in texts[path] for week in weeks):
            yield f"{path} holds the grading seed"
        if _RESULTS.search(data):
            yield f"{path} holds students' results"
    for week in weeks:
        reference = standard(week, reference_files(week)) if week.package_in(week.private) else {}
        given = _given(week, reference) if reference else {}
        given_functions, given_text = _function_codes(given), _words("\n".join(map(decode, given.values())))
        secrets = [
            (what, _words(decode(data, errors="replace"))) for what, data in _staff_files(course, week)
        ]
        secrets = [(what, words) for what, words in secrets if _length(words) >= _MIN_LENGTH]
        for path in (path for path in reference if path.endswith(".py")):
            source = f"solutions/{week.name}/{path}"
            for name, code in _functions(reference[path]):
                if code in functions and code not in given_functions:
                    yield f"{functions[code]} holds the solution of {name}, from {source}"
            for number, lines in _solutions(source, reference[path].decode()):
                what = f"the solution at {source}, line {number}"
                secrets += [
                    (what, words) for words in dict.fromkeys(_forms(lines)) if words not in given_text
                ]
        for what, words in secrets:
            yield from (f"{path} holds {what}" for path, text in texts.items() if words in text)

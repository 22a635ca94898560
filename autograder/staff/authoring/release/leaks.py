"""Look for solutions, hidden tests, grades and the grading seed among files that are meant for students."""

import ast
import re
from collections.abc import Container, Iterator, Mapping

from autograder.files import decode, read_tree
from autograder.staff.authoring import stubs
from autograder.staff.authoring.markers import holds_markers, regions, standard
from autograder.staff.authoring.syntax import Function
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.course.samples import solutions_in

from .unpacking import unpacked

_MIN_LENGTH = 22  # characters; a shorter file or expression may be the same by chance
_MIN_SEED = 10_000  # a smaller number may be in a file by chance
_WORD = re.compile(r"""\w+|[^\w\s\\"'`]""")
_ESCAPE = re.compile(r'\\n",|\\+[nt]|^[ \t]*(>>>|\.\.\.|>|#+)(?= )', re.MULTILINE)
_RESULTS = re.compile(rb'\A(\xef\xbb\xbf)?student,status,score,max_score|"produced_by": \{|"reported": \{')


def _words(text: str) -> str:
    """The names, numbers and signs of a text, whatever its layout and quotation marks, and without escapes."""
    return f" {' '.join(_WORD.findall(_ESCAPE.sub(' ', text)))} "


def _length(words: str) -> int:
    return len(words.replace(" ", ""))


def _without_docstring(function: Function) -> list[ast.stmt]:
    return function.body[1:] if ast.get_docstring(function) else function.body


def _functions(data: bytes) -> Iterator[tuple[str, str]]:
    """Each function's name, and its code without docstring, comments or layout."""
    try:
        tree = ast.parse(data)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, Function):
            body = _without_docstring(node)
            yield node.name, f"{node.name} {[ast.dump(statement) for statement in body]}"


def _function_codes(files: Mapping[str, bytes]) -> set[str]:
    return {code for data in files.values() for _, code in _functions(data)}


def _students_code(week: Week, reference: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """The code that students are meant to have."""
    stub = stubs.generate(week)
    if stub is not None or not (package := week.package_in(week.public)):
        return stub or {}
    # A stub written by hand may share helpers with the reference, but not all that it has.
    handwritten = read_tree(package) if package.is_dir() else {package.name: package.read_bytes()}
    return {} if _function_codes(reference) <= _function_codes(handwritten) else handwritten


def _function_bodies(text: str) -> Iterator[tuple[int, int]]:
    """The span of lines of each function's code after its docstring."""
    try:
        tree = ast.parse(text)
    except SyntaxError:  # a week that is still being written
        return
    for node in ast.walk(tree):
        if isinstance(node, Function) and (body := _without_docstring(node)):
            yield body[0].lineno - 1, node.end_lineno or 0


def _solutions(source: str, text: str) -> Iterator[tuple[int, list[str]]]:
    """The first line and the lines of each marked region. Without markers, those of each function's body."""
    lines = text.split("\n")
    marked = [(begin + 1, end) for begin, end in regions(source, text)]
    for begin, end in marked or _function_bodies(text):
        yield begin + 1, [line for line in lines[begin:end] if not re.match(r"\s*(import|from) ", line)]


def _forms(lines: list[str]) -> Iterator[str]:
    """The ways in which a solution may have been copied: whole, without comments, or as the value it returns."""
    bare = _words("\n".join(re.sub(r"(^\s*|  )#.*", "", line) for line in lines))
    does_work = re.search(r"[^\w .=]|\b(for|if|in|and|or)\b", bare)
    if does_work or _length(bare) >= _MIN_LENGTH:
        yield from (_words("\n".join(lines)), bare)
    value = bare.removeprefix(" return")
    if bare.startswith(" return ") and _length(value) >= _MIN_LENGTH:
        yield value


def _staff_files(course: Course, week: Week) -> Iterator[tuple[str, bytes]]:
    assert week.private
    if hidden := week.test_folders().get(True):
        for path, data in read_tree(hidden).items():
            if path.endswith(".py") and "conftest" not in path:
                yield f"the hidden {path}", data
    for name, variant in solutions_in(week, "variants").items():
        for path, data in variant.items():
            if "__init__" not in path:
                yield f"{path} of the variant {name}", data
    people = (course.root / f"{name}.csv" for name in ("roster", "marks", "overrides"))
    for file in (week.private / "answers.md", week.private / "mistakes.yaml", *people):
        if file.is_file():
            yield f"the text of {file.relative_to(course.root).as_posix()}", file.read_bytes()


def _is_framework(path: str, data: bytes, known: Container[bytes] | None) -> bool:
    return f"{STUDENT_KIT}/autograder/" in path and (known is None or data in known)


def _signs_of_secrets(weeks: list[Week], path: str, data: bytes, words: str) -> Iterator[str]:
    """What shows, without a comparison with the staff's files, that a file is not meant for students."""
    if path.endswith(".py"):
        if re.search(rb"#+\s*BEGIN SOLUTION", data):
            yield f"{path} holds a BEGIN SOLUTION marker"
        elif any(holds_markers(week, decode(data, errors="replace")) for week in weeks):
            yield f"{path} holds the course's solution markers"
    if any(week.seed >= _MIN_SEED and f" {week.seed} " in words for week in weeks):
        yield f"{path} holds the grading seed"
    if _RESULTS.search(data):
        yield f"{path} holds students' results"


def _copies(
    course: Course, week: Week, texts: Mapping[str, str], functions: Mapping[str, str]
) -> Iterator[str]:
    """The copies of a week's secrets. `texts` has the words of each file, and `functions` the file of each function."""
    reference = standard(week, reference_files(week)) if week.package_in(week.private) else {}
    public = _students_code(week, reference) if reference else {}
    public_functions = _function_codes(public)
    public_words = _words("\n".join(map(decode, public.values())))
    secrets = [(what, _words(decode(data, errors="replace"))) for what, data in _staff_files(course, week)]
    secrets = [(what, words) for what, words in secrets if _length(words) >= _MIN_LENGTH]
    for path in (path for path in reference if path.endswith(".py")):
        source = f"solutions/{week.name}/{path}"
        for name, code in _functions(reference[path]):
            if code in functions and code not in public_functions:
                yield f"{functions[code]} holds the solution of {name}, from {source}"
        for number, lines in _solutions(source, reference[path].decode()):
            what = f"the solution at {source}, line {number}"
            secrets += [(what, words) for words in dict.fromkeys(_forms(lines)) if words not in public_words]
    for what, words in secrets:
        yield from (f"{path} holds {what}" for path, text in texts.items() if words in text)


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
    functions = {}
    weeks = course.weeks()
    for path, data in readable.items():
        yield from _signs_of_secrets(weeks, path, data, texts[path])
        if path.endswith(".py"):
            functions.update({code: path for _, code in _functions(data)})
    for week in weeks:
        yield from _copies(course, week, texts, functions)

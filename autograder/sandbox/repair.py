"""Cut what does not compile out of a source file, keeping all else on the lines where it was."""

import ast
import io
import re
import sys
import tokenize
import warnings
from dataclasses import dataclass

HOOK = "__tokengrade_broken__"
CONFLICT = "git's conflict markers are still here, so choose the lines to keep and delete the markers"
_MARKER = re.compile(r"(<{7}|={7}|>{7})(?:\s|$)")
_DEFINITION = re.compile(r"\s*(?:async\s+)?(def|class)\s+(\w+)")
_MEMBER = re.compile(r"\s*(@|(async\s+)?def\s|class\s)")
_CONTINUES = re.compile(r"(else|elif|except|finally)\b|[)\]}#]")
_UNFINISHED = ("never closed", "unterminated triple", "unexpected EOF", "expected an indented block")
_MAX_SPAN = 400  # pieces that one string or bracket may run over
_WORK_OF_A_COMPILATION = 500  # characters; even an empty piece takes some time
_MAX_WORK = 20_000_000  # characters compiled; after that, a piece that looks unfinished is simply broken
# For each version, what an error's line or message looks like when an older Python meets its new syntax.
_NEWER = {
    (3, 12): r"^\s*(type \w+.*=|(async\s+)?(def|class)\s+\w+\[)|f-string",
    (3, 13): r"^\s*(type|(async\s+)?def|class)\s+\w+\[[^\]]*=",
    (3, 14): r"^\s*except\b[^(]*,|(?<![\w\\'\"])(?i:t|rt|tr)['\"]",
    (3, 15): r"^\s*lazy\s+(import|from)\s|unpacking cannot be used in|only supported in Python 3\.15",
}


@dataclass(frozen=True)
class Damage:
    """A piece that was cut out. Its replacement calls `HOOK` with the piece's index."""

    name: str | None
    line: int
    problem: str


def repair(source: str, python: tuple[int, ...] | None = None) -> tuple[str, list[Damage]]:
    """With `python`, syntax that is newer than that version counts as broken."""
    return _Repair(python or sys.version_info[:2]).run(source)


def _refuse_newer_f_strings(source: str) -> None:
    """Before Python 3.12, the braces of an f-string could not hold its own quotation mark, a backslash or a comment."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        quote = token.string.lstrip("fFrRbBuU")
        if (
            kind in ("STRING", "FSTRING_START")
            and quotes
            and (quote.startswith(tuple(quotes)) or "\\" in quote)
        ):
            problem = "f-string: the braces hold the string's own quotation mark, or a backslash"
            raise SyntaxError(problem, ("", token.start[0], 0, ""))
        if quotes and (kind == "COMMENT" or (kind == "NL" and min(map(len, quotes)) == 1)):
            problem = "f-string: the braces hold a comment or a line break"
            raise SyntaxError(problem, ("", token.start[0], 0, ""))
        if kind == "FSTRING_START":
            quotes.append(quote)
        elif kind == "FSTRING_END":
            quotes.pop()


def _break_conflicts(lines: list[str]) -> dict[int, int]:
    """Make both sides of each conflict invalid, so that neither runs. Gives each line's first marker, by index."""
    markers = [match[1][0] if (match := _MARKER.match(line)) else "" for line in lines]
    if "<" not in markers and ">" not in markers:
        return {}
    opening = "<" if "<" in markers else "="  # the student may have deleted some of the markers
    conflicts = {}
    start = None
    for index, marker in enumerate(markers):
        if start is None and marker == opening:
            start = index
        if start is None:
            if marker == ">":
                conflicts[index] = index
            continue
        conflicts[index] = start
        line = lines[index]
        if marker or line.lstrip().startswith("#"):
            lines[index] = ""
        elif definition := _DEFINITION.match(line):
            lines[index] = f"{definition[0]} $"
        elif line.strip():
            lines[index] = line.removesuffix(line.lstrip()) + "$"
        if marker == ">":
            start = None
    return conflicts


def _refuse_syntax_of_3_15(tree: ast.AST) -> None:
    """`ast.parse` accepts these whatever its `feature_version` is."""
    for node in ast.walk(tree):
        match node:
            case ast.Import() | ast.ImportFrom() if getattr(node, "is_lazy", False):
                what = "a lazy import"
            case ast.ListComp(ast.Starred()) | ast.SetComp(ast.Starred()) | ast.GeneratorExp(ast.Starred()):
                what = "* in a comprehension"
            case ast.DictComp() if not node.value:
                what = "** in a comprehension"
            case _:
                continue
        raise SyntaxError(f"{what} is only supported in Python 3.15 and greater", ("", node.lineno, 0, ""))


class _Repair:
    def __init__(self, python: tuple[int, ...]) -> None:
        self._python = (python[0], python[1])
        self._work = 0
        self._conflicts: dict[int, int] = {}

    def run(self, source: str) -> tuple[str, list[Damage]]:
        if self._error(source) is None:
            return source, []
        lines = source.split("\n")
        self._conflicts = _break_conflicts(lines)
        damages: list[Damage] = []
        starts = [i for i, line in enumerate(lines) if line[:1].strip() and not _CONTINUES.match(line)]
        self._repair(lines, sorted({0, *starts}), len(lines), "", damages)
        return "\n".join(lines), damages

    def _error(self, source: str) -> SyntaxError | None:
        self._work += len(source) + _WORK_OF_A_COMPILATION
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(source, "<submission>", "exec", dont_inherit=True)
                if self._python < sys.version_info[:2]:
                    tree = ast.parse(source, feature_version=self._python)
                    if self._python < (3, 15):
                        _refuse_syntax_of_3_15(tree)
                    if self._python < (3, 12):
                        _refuse_newer_f_strings(source)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError):
            return SyntaxError("Python cannot read this code")
        return None

    def _describe(self, error: SyntaxError, lines: list[str]) -> str:
        line = "".join(lines[(error.lineno or 1) - 1 : error.lineno])
        signs = [sign for version, sign in _NEWER.items() if version > self._python]
        description = f"{type(error).__name__}: {error.msg}"
        if any(re.search(sign, text) for sign in signs for text in (line, error.msg)):
            version = ".".join(map(str, self._python))
            description += (
                f". The course is graded with Python {version}, and this may be syntax of a newer version"
            )
        return description

    def _check(self, lines: list[str], start: int, end: int, indent: str) -> SyntaxError | None:
        """The error in these lines alone, with the line numbers of the whole file."""
        source = "\n".join(lines[start:end]) + "\n"
        shift = start
        if indent:  # the members of a class compile only inside one
            source = "class _:\n" + source
            shift -= 1
        error = self._error(source)
        if error and error.lineno:
            error.lineno += shift
            error.msg = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + shift), error.msg)
        return error

    def _repair(
        self, lines: list[str], starts: list[int], end: int, indent: str, damages: list[Damage]
    ) -> None:
        """Check each piece that begins at one of `starts`, and replace those that are broken."""
        bounds = [*starts, end]
        index = 0
        while index < len(starts):
            first = index
            while index + 1 < len(starts) and lines[bounds[index]].lstrip().startswith("@"):
                index += 1
            start, head = bounds[first], bounds[index]
            index += 1
            error = self._check(lines, start, bounds[index], indent)
            if not error:
                continue
            further = self._end_of_unfinished(lines, start, bounds, index, indent, error)
            if further is None:
                self._replace(lines, start, head, bounds[index], indent, error, damages)
            else:
                index = further

    def _end_of_unfinished(
        self, lines: list[str], start: int, bounds: list[int], index: int, indent: str, error: SyntaxError
    ) -> int | None:
        """What looked like the start of the next piece may be the inside of a string or a bracket.

        Gives the index of a later bound up to which the piece compiles, if there is one.
        """
        for further in range(index + 1, min(len(bounds), index + _MAX_SPAN)):
            if self._work > _MAX_WORK or not any(words in error.msg for words in _UNFINISHED):
                break
            next_error = self._check(lines, start, bounds[further], indent)
            if next_error is None:
                return further
            error = next_error
        return None

    def _replace(
        self,
        lines: list[str],
        start: int,
        head: int,
        end: int,
        indent: str,
        error: SyntaxError,
        damages: list[Damage],
    ) -> None:
        """Cut out a broken piece. Its decorators begin at line `start`, and the definition itself at line `head`."""
        definition = _DEFINITION.match(lines[head])
        if (
            definition
            and definition[1] == "class"
            and self._repair_class(lines, start, head, end, indent, damages)
        ):
            return
        name = definition[2] if definition and definition[2].isidentifier() else None
        if markers := [self._conflicts[i] for i in range(start, end) if i in self._conflicts and lines[i]]:
            damages.append(Damage(name, markers[0] + 1, CONFLICT))
        else:
            damages.append(Damage(name, min(error.lineno or head + 1, end), self._describe(error, lines)))
        decorators = lines[start:head]
        lines[start:end] = [""] * (end - start)
        lines[head] = f"{indent}def {name}(*args, **kwargs): {HOOK}({len(damages) - 1})"
        if name is None or self._check(lines, start, end, indent):
            lines[head] = f"{indent}pass"
            return
        lines[start:head] = decorators
        if self._check(lines, start, end, indent):
            lines[start:head] = [""] * len(decorators)

    def _repair_class(
        self, lines: list[str], start: int, head: int, end: int, outer: str, damages: list[Damage]
    ) -> bool:
        """Repair a class member by member. False if that is not enough, and then nothing has changed."""
        members = [i for i in range(head + 1, end) if _MEMBER.match(lines[i])]
        if not members:
            return False
        body = next(
            i for i in range(head + 1, end) if lines[i].strip() and not lines[i].lstrip().startswith("#")
        )
        indent = lines[body][: len(lines[body]) - len(lines[body].lstrip())]
        if len(indent) <= len(outer):
            return False
        # A method that is indented a little too far is still a method; one a whole level in is nested.
        step = len(indent) - len(outer)
        starts = [i for i in members if len(lines[i]) - len(lines[i].lstrip()) < len(indent) + step]
        trial = list(lines)
        known = len(damages)
        self._repair(trial, sorted({body, *starts}), end, indent, damages)
        for member in starts:
            if trial[member].strip() and trial[member][: -len(trial[member].lstrip())] != indent:
                after = min([i for i in starts if i > member], default=end)
                error = IndentationError(
                    "this line is not indented like the other methods", ("", member + 1, 0, "")
                )
                self._replace(trial, member, member, after, indent, error, damages)
        if self._check(trial, start, end, outer):
            del damages[known:]
            return False
        lines[:] = trial
        return True

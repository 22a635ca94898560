"""Write a week's generated files into the course: its stubs, its lab's notebook and its fingerprints."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from pathlib import Path

from autograder.files import read_package
from autograder.staff.grading.fingerprints import fingerprints_path
from autograder.trusted.course import Week
from autograder.trusted.intake.released import solving_nothing
from autograder.trusted.intake.target import Target
from autograder.writing import Writer

from . import stubs
from .notebooks.cells import notebook_text
from .notebooks.labs import lab_cells, stale_lab
from .released_stubs import keep_stubs

RECORD = "generated.json"
_ADVICE = "Stubs are generated from the reference, and lab.ipynb from lab.py, so make your changes there."


@contextmanager
def _writer(week: Week, remarks: list[str]) -> Iterator[Writer]:
    assert week.private
    with Writer(week.public.parents[1], week.private / RECORD) as writer:
        yield writer
        remarks += writer.remarks()


def stale_files(week: Week) -> Iterator[str]:
    if stale := stubs.stale(week):
        yield f"the stubs are out of date ({', '.join(stale)}): run `autograder verify --fix`"
    if stale_lab(week):
        yield "lab.ipynb is out of date: run `autograder verify --fix`"


def _is_only_outdated(file: Path, source: Path, wanted: bytes) -> bool:
    """Whether a file with no record looks unedited: it is older than its source, and no lines were added."""
    if not file.is_file() or source.stat().st_mtime_ns < file.stat().st_mtime_ns:
        return False
    old, new = ([line for line in data.splitlines() if line.strip()] for data in (file.read_bytes(), wanted))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return all(old_end - old_start <= end - start for _, old_start, old_end, start, end in changes)


def write_stubs_and_lab(week: Week) -> list[str]:
    """Gives remarks on what was done."""
    assert week.private
    wanted: dict[str, bytes | None] = {}  # None removes a file
    sources = {}
    old_stub = Target.of(week).stub
    if (stub := stubs.generate(week)) is not None:
        for package in (week.public / week.package, week.public / f"{week.package}.py"):
            if package.exists():
                wanted |= dict.fromkeys(read_package(package))
        wanted |= stub
        sources = {path: week.private / path for path in stub}
    if cells := lab_cells(week):
        wanted["lab.ipynb"] = notebook_text(cells).encode()
        sources["lab.ipynb"] = week.public / "lab.py"
    prefix = f"assignments/{week.name}/"
    remarks: list[str] = []
    with _writer(week, remarks) as writer:
        if not any(name.startswith(prefix) for name in writer.recorded()):
            writer.presume(
                prefix + path
                for path, data in wanted.items()
                if data is not None and _is_only_outdated(week.public / path, sources[path], data)
            )
        for name in writer.write({prefix + path: data for path, data in wanted.items()}, _ADVICE):
            remarks.append(f"{'wrote' if (writer.folder / name).exists() else 'removed'} {name}")
    if stub is not None and old_stub != stub:  # an earlier version of Tokengrade may have released it
        keep_stubs(week, solving_nothing([old_stub], stub))
    return remarks


def write_fingerprints(week: Week, text: str) -> list[str]:
    remarks: list[str] = []
    with _writer(week, remarks) as writer:
        name = fingerprints_path(week).relative_to(writer.folder).as_posix()
        writer.presume([name])  # it holds only digests, and may have come from a colleague or a merge
        remarks += [f"wrote {path}" for path in writer.write({name: text})]
    return remarks

"""Follow the weeks' order: bring a course into line after a folder was renamed, and name what no longer fits."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from autograder.errors import InputError
from autograder.files import decode
from autograder.trusted.course import Course, Week
from autograder.writing import Writer

from .generated import RECORD, write_stubs_and_lab
from .handouts.rewriting import WeekNames, described, updated
from .handouts.tables import refuse_typed_lines, remember_rows
from .texts import rewritten, utf8_text


def _recorded_name(private: Path) -> str | None:
    """What the week was called when its stubs were last written."""
    with suppress(OSError):
        match = re.search(r'"assignments/([^/"]+)/', (private / RECORD).read_text(encoding="utf-8"))
        return match[1] if match else None
    return None


def _folder_pairs(course: Course) -> Iterator[tuple[str, str]]:
    """Each week's folder in `assignments`, with its folder in `solutions`, which may have another name."""
    assert course.private
    packages = course.packages()
    spare = [path for path in course.private.glob("*/") if path.name not in packages]
    for name, package in packages.items():
        fitting = [
            path.name for path in spare if (path / package).is_dir() or (path / f"{package}.py").is_file()
        ]
        if len(fitting) == 1 and not (course.private / name).exists():
            yield name, fitting[0]
        else:
            yield name, name


def names_of(course: Course) -> WeekNames:
    assert course.private
    packages = course.packages()
    former = {}
    for name, private in _folder_pairs(course):
        for old_name in (private, _recorded_name(course.private / private)):
            if old_name and old_name not in packages:
                former[old_name] = name
    return WeekNames(packages, former)


def _texts(course: Course, week: Week | None) -> Iterator[Path]:
    if week and week.private:
        paths = [week.public / "README.md", week.public / "lab.py", week.private / "answers.md"]
    else:
        paths = [
            *course.public.glob("*.md"),
            *course.root.glob("student_template/*.md"),
            course.root / "policy.yaml",
        ]
    return (path for path in paths if path.is_file())


def _outdated(course: Course, week: Week | None, names: WeekNames) -> Iterator[tuple[Path, bytes, bytes]]:
    """Each file that must change, with its old and new content. Stops if a change would lose what was typed."""
    for path in _texts(course, week):
        data = path.read_bytes()
        text = decode(data, errors="replace")
        if (new := updated(text, names, week)) != text:
            content = rewritten(path, data, new)
            if week:
                refuse_typed_lines(course, week, path, text)
            yield path, data, content


def sound_weeks(course: Course) -> Iterator[Week]:
    """Those whose manifests can be read. `verify` reports the others."""
    for name in course.week_names():
        with suppress(InputError):
            yield course.week(name)


def planned_changes(course: Course) -> list[tuple[Week | None, Path, bytes, bytes]]:
    """What `arrange` will write. A command that ends with `arrange` calls this first, to stop before it has begun."""
    names = names_of(course)
    return [
        (week, *change) for week in (*sound_weeks(course), None) for change in _outdated(course, week, names)
    ]


def _rename_folders(course: Course) -> list[str]:
    """Give both folders of a week the name that the lecturer gave to one of them. Gives remarks."""
    assert course.private
    remarks = []
    for public, private in list(_folder_pairs(course)):
        if public == private:
            continue
        if _recorded_name(course.private / private) == public:  # only the folder in `solutions` was renamed
            folder, name = course.public / public, private
        else:
            folder, name = course.private / private, public
        folder.rename(folder.with_name(name))
        remarks.append(f"renamed {folder.relative_to(course.root)} to {name}")
    return remarks


def _rename_in_records(course: Course, names: WeekNames, writer: Writer) -> None:
    assert course.private
    for old_name, name in names.former.items():
        if _recorded_name(course.private / name) != old_name:
            continue
        record = course.private / name / RECORD
        data = json.loads(record.read_bytes())
        data["files"] = {
            path.replace(f"/{old_name}/", f"/{name}/", 1): entry for path, entry in data["files"].items()
        }
        writer.replace(record, json.dumps(data, indent=1).encode() + b"\n")


def arrange(course: Course) -> list[str]:
    """Give a week's two folders one name, and write the true numbers into every text. Gives remarks."""
    remarks = _rename_folders(course)
    names = names_of(course)
    changes = planned_changes(course)
    remember_rows(course, list(sound_weeks(course)))
    with Writer(course.root) as writer:
        for _, path, before, after in changes:
            name = path.relative_to(course.root).as_posix()
            writer.claim(name, before)
            remarks += [f"updated {written}" for written in writer.write({name: after})]
        _rename_in_records(
            course, names, writer
        )  # this comes last, because the records hold the former names
    for week, path, _, _ in changes:
        if week and path.name == "lab.py":
            with suppress(InputError):  # `verify` reports it with that week
                remarks += write_stubs_and_lab(week)
    if names.former and (any(course.root.glob("*.csv")) or (course.root / "policy.yaml").exists()):
        remarks.append(
            "your policy, roster, marks and overrides may name weeks by their old numbers: check them"
        )
    return remarks


def stale_texts(course: Course, week: Week) -> Iterator[str]:
    """What `verify --fix` would change in the week's handout, lab and model answers."""
    try:
        for path in _texts(course, week):
            utf8_text(path, path.read_bytes())
        names = names_of(course)
        for path, before, after in _outdated(course, week, names):
            removed = Counter(names.gone(decode(before))) - Counter(names.gone(decode(after)))
            if removed:
                yield (
                    f"{path.name} links to {', '.join(removed)}, which the course no longer has: "
                    "run `autograder verify --fix` to take such links out"
                )
            else:
                yield f"the numbers in {path.name} are out of date: run `autograder verify --fix`"
    except InputError as error:
        yield str(error)


def _lab_problems(week: Week, lab: str, names: WeekNames) -> Iterator[str]:
    order = list(names.packages)
    folders = {package: name for name, package in reversed(list(names.packages.items()))}
    imported = set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", lab)) & folders.keys()
    advice = "remove that part of lab.py and the entry under `needs`"
    for package in sorted({*week.needs, *imported} - {week.package}):
        if package not in folders:
            yield f"the lab needs the package {package}, whose week is gone: bring that week back, or {advice}"
        elif order.index(folders[package]) > order.index(week.name):
            yield f"the lab needs {folders[package]}, which now comes later: change the order, or {advice}"


def _handout_problems(week: Week, handout: str) -> Iterator[str]:
    blocks = described(handout)
    for name in sorted(blocks - {exercise.id for exercise in week.listed}):
        yield f"README.md describes {name}, which is not in assignment.yaml"
    for exercise in week.skipped:
        if exercise.id not in blocks:
            yield (
                f"{exercise.id} is skipped, but README.md does not mark its text: "
                f"put it between <!-- exercise: {exercise.id} --> and <!-- end -->"
            )


def order_problems(course: Course, week: Week) -> Iterator[str]:
    """What no longer fits the course's weeks and exercises, and only the lecturer can correct."""
    names = names_of(course)
    texts = {path.name: decode(path.read_bytes(), "replace") for path in _texts(course, week)}
    yield from _lab_problems(week, texts.get("lab.py", ""), names)
    for file, text in texts.items():
        yield from (f"{file} links to {name}, which is gone" for name in names.gone(updated(text, names)))
    if "README.md" in texts:
        yield from _handout_problems(week, texts["README.md"])

"""Follow the weeks' order: bring a course into line after a folder was renamed, and name what no longer fits."""

import json
import re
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
        found = re.search(r'"assignments/([^/"]+)/', (private / RECORD).read_text(encoding="utf-8"))
        return found[1] if found else None
    return None


def _pairs(course: Course) -> Iterator[tuple[str, str]]:
    """Each week's folder in `assignments`, with its folder in `solutions`, which may have another name."""
    assert course.private
    packages = course.packages()
    spare = [path for path in course.private.glob("*/") if path.name not in packages]
    for name, package in packages.items():
        fitting = [
            path.name for path in spare if (path / package).is_dir() or (path / f"{package}.py").is_file()
        ]
        yield name, fitting[0] if len(fitting) == 1 and not (course.private / name).exists() else name


def names_of(course: Course) -> WeekNames:
    assert course.private
    packages = course.packages()
    former = {
        old: name
        for name, private in _pairs(course)
        for old in (private, _recorded_name(course.private / private))
        if old and old not in packages
    }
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
        text = decode(data := path.read_bytes(), errors="replace")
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


def arrange(course: Course) -> list[str]:
    """Give a week's two folders one name, and write the true numbers into every text. Gives remarks."""
    assert course.private
    remarks = []
    for name, private in list(_pairs(course)):
        if name != private:
            only_private = _recorded_name(course.private / private) == name  # that one was renamed
            old, new = (course.public / name, private) if only_private else (course.private / private, name)
            old.rename(old.with_name(new))
            remarks.append(f"renamed {old.relative_to(course.root)} to {new}")
    names, changes, labs = names_of(course), planned_changes(course), []
    remember_rows(course, list(sound_weeks(course)))
    with Writer(course.root) as writer:
        for week, path, before, after in changes:
            writer.claim(name := path.relative_to(course.root).as_posix(), before)
            remarks += [f"updated {each}" for each in writer.write({name: after})]
            labs += [week] if week and path.name == "lab.py" else []
        # The records come last, because they hold the former names.
        for old_name, name in names.former.items():
            if _recorded_name(course.private / name) != old_name:
                continue
            data = json.loads((record := course.private / name / RECORD).read_bytes())
            data["files"] = {
                path.replace(f"/{old_name}/", f"/{name}/", 1): own for path, own in data["files"].items()
            }
            writer.replace(record, json.dumps(data, indent=1).encode() + b"\n")
    for week in labs:
        with suppress(InputError):  # `verify` reports it with that week
            remarks += write_stubs_and_lab(week)
    if names.former and any(course.root.glob("*.csv")) | (course.root / "policy.yaml").exists():
        remarks.append(
            "your policy, roster, marks and overrides may name weeks by their old numbers: check them"
        )
    return remarks


def stale_texts(course: Course, week: Week) -> Iterator[str]:
    try:
        for path in _texts(course, week):
            utf8_text(path, path.read_bytes())
        for path, _, _ in _outdated(course, week, names_of(course)):
            yield f"the numbers in {path.name} are out of date: run `autograder verify --fix`"
    except InputError as error:
        yield str(error)


def order_problems(course: Course, week: Week) -> Iterator[str]:
    names = names_of(course)
    order, texts = (
        list(names.packages),
        {p.name: decode(p.read_bytes(), "replace") for p in _texts(course, week)},
    )
    homes = {package: name for name, package in reversed(list(names.packages.items()))}
    imported = set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", texts.get("lab.py", ""))) & homes.keys()
    advice = "remove that part of lab.py and the entry under `needs`"
    for package in sorted({*week.needs, *imported} - {week.package}):
        if package not in homes:
            yield f"the lab needs the package {package}, whose week is gone: bring that week back, or {advice}"
        elif order.index(homes[package]) > order.index(week.name):
            yield f"the lab needs {homes[package]}, which now comes later: change the order, or {advice}"
    for file, text in texts.items():
        yield from (f"{file} links to {name}, which is gone" for name in names.gone(updated(text, names)))
    if blocks := described(texts.get("README.md", "")):
        listed = {exercise.id for exercise in week.listed}
        yield from (
            f"README.md describes {name}, which is not in assignment.yaml" for name in sorted(blocks - listed)
        )
    for exercise in week.skipped:
        if "README.md" in texts and exercise.id not in (blocks or ()):
            yield (
                f"{exercise.id} is skipped, but README.md does not mark its text: "
                f"put it between <!-- exercise: {exercise.id} --> and <!-- end -->"
            )

"""Known wrong solutions: `mistakes.yaml`."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from autograder.errors import InputError

from .documents import Document, read_yaml
from .models import Exercise, Slug, Texts, Week, distinct_ids


class Edit(Document):
    """Stored digests are made from its `repr`, so the names of this class and its fields must stay as they are."""

    file: str = ""  # inside the package; needless for a single module
    old: Annotated[str, Field(min_length=1)]
    new: str


class Mistake(Document):
    id: Slug
    exercise: str
    also: Texts = ()
    to_catch: bool = False  # students' examples of its exercise earn points for catching it
    hint: Annotated[str, Field(min_length=1)]
    edits: Annotated[tuple[Edit, ...], Field(min_length=1)]


def read_mistakes(week: Week) -> tuple[Mistake, ...]:
    path = week.private / "mistakes.yaml" if week.private else None
    if not path or not path.exists():
        return ()
    kind = Annotated[tuple[Mistake, ...], AfterValidator(distinct_ids)]
    mistakes: tuple[Mistake, ...] = read_yaml(path, kind, empty=[])
    known = [exercise.id for exercise in (*week.exercises, *week.skipped)]
    for mistake in mistakes:
        if unknown := [name for name in (mistake.exercise, *mistake.also) if name not in known]:
            raise InputError(
                f"{path}: {mistake.id}: there is no exercise {unknown[0]!r}, only {', '.join(known)}"
            )
    skipped = {exercise.id for exercise in week.skipped}
    return tuple(mistake for mistake in mistakes if mistake.exercise not in skipped)


def mistakes_to_catch(week: Week, exercise: Exercise) -> list[Mistake]:
    return [
        mistake
        for mistake in read_mistakes(week)
        if mistake.to_catch and mistake.exercise == exercise.examples_of
    ]


def edited(files: Mapping[str, bytes], package: str, edits: Iterable[Edit]) -> dict[str, bytes]:
    result = dict(files)
    for edit in edits:
        path = f"{package}.py" if f"{package}.py" in files else f"{package}/{edit.file or '__init__.py'}"
        if path not in result:
            raise InputError(f"there is no file {path}")
        count = result[path].count(edit.old.encode())
        if count != 1:
            raise InputError(f"`old` must occur once in {path}, and occurs {count} times: {edit.old[:60]!r}")
        result[path] = result[path].replace(edit.old.encode(), edit.new.encode())
    return result


def with_mistake(week: Week, reference: Mapping[str, bytes], mistake: Mistake) -> dict[str, bytes]:
    try:
        return edited(reference, week.package, mistake.edits)
    except InputError as error:
        raise InputError(f"solutions/{week.name}/mistakes.yaml: {mistake.id}: {error}") from None

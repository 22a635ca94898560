"""The written answers in all of a student's notebooks."""

from autograder.trusted.results.notes import Note, NoteKind, note

from . import notebook
from .target import Target
from .tree import Tree, Unreadable

_MOST_NOTES = 10
_MOST_COMPARED = 20  # longer versions in which a version of an answer is looked for


def written_answers(tree: Tree, target: Target) -> tuple[dict[str, str], list[Note]]:
    """With notes on what a marker must look up in a notebook. Other weeks' notebooks are not read."""
    paths = [path for path in sorted(tree) if notebook.ENDING.search(path)]
    of_this_week = [path for path in paths if target.week in path] or paths
    versions: dict[str, dict[str, str]] = {}
    notes = []
    labs: dict[str, set[str]] = {}
    for path in paths:
        if path not in of_this_week and target.other_week_at(path):
            continue
        try:
            answers = notebook.answers(path, tree[path].read(), target.lab)
        except Unreadable as error:  # a damaged lab must not cost the code its grade
            if path in of_this_week and target.questions:
                notes.append(note(NoteKind.ANSWERS_UNREAD, cause=error))
            continue
        if path in of_this_week and target.questions:
            asked = notebook.questions_in(path, tree[path].read())
            if asked or path.rpartition("/")[2] == "lab.ipynb":
                labs[path] = asked
        for question, text in answers.items():
            if path in of_this_week or question in target.questions:
                versions.setdefault(question, {})[path] = text
    if labs:
        for question in sorted(target.questions.difference(versions, *labs.values())):
            cause = f"{min(labs)} does not have the question `{question}`"
            notes.append(note(NoteKind.ANSWERS_UNREAD, cause=cause, question=question))
    return {question: _together(texts) for question, texts in versions.items()}, notes[:_MOST_NOTES]


def _together(texts: dict[str, str]) -> str:
    """Every version of one answer, except those that another one holds in full."""
    distinct: dict[str, str] = {}
    for path, text in sorted(texts.items(), key=lambda version: -len(version[1])):
        if not any(text in longer for longer in list(distinct.values())[:_MOST_COMPARED]):
            distinct[path] = text
    if len(distinct) == 1:
        return next(iter(distinct.values()))
    return notebook.shortened("\n\n".join(f"[In {path}:]\n\n{distinct[path]}" for path in sorted(distinct)))

"""A command that rewrites a lecturer's file keeps what was typed, or stops and changes nothing."""

from codecs import BOM_UTF8

import pytest
from support import MANIFEST, make_course, snapshot, write

import autograder
from autograder.errors import InputError
from autograder.staff.authoring import upstream
from autograder.staff.authoring.arrangement import arrange, stale_texts
from autograder.staff.authoring.generated import write_stubs_and_lab
from autograder.staff.authoring.scaffolding import new_exercise, scaffold
from autograder.staff.authoring.scaffolding.new_term import TermChange
from autograder.staff.workflows import authoring
from autograder.staff.workflows.adapting import update
from autograder.trusted.course import find_course

PUBLIC, PRIVATE = "assignments/week01_sums", "solutions/week01_sums"
README, YAML = f"{PUBLIC}/README.md", f"{PUBLIC}/assignment.yaml"
POLISH = "Zażółć gęślą jaźń."
HANDOUT = f"# Week 1: Sums\n\n{POLISH}\n\n<!-- exercises -->\n<!-- end -->\n\nLast.\n"
POLICY = f"# {POLISH}\ntimezone: UTC\nweeks:\n  week01_sums: {{due: 2026-03-02 17:00}}\n"
COMMANDS = {
    "verify": lambda course: authoring.verify(course=course, fix=True, quick=True, jobs=1),
    "add": lambda course: authoring.add_exercise("1", "double", 5, course),
    "new": lambda course: authoring.new_week("week02_runs", course),
}


def windows(text):
    return BOM_UTF8 + text.replace("\n", "\r\n").encode()


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def assert_stops(course, command, words):
    before = snapshot(course)
    with pytest.raises(InputError, match=words):
        command(course)
    assert snapshot(course) == before


@pytest.fixture
def course(tmp_path):
    arrange(find_course(folder := make_course(tmp_path, {README: HANDOUT})))
    return folder


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
@pytest.mark.parametrize("path", [README, f"{PUBLIC}/lab.py", f"{PRIVATE}/answers.md", "policy.yaml"])
def test_a_file_in_another_encoding_is_not_rewritten(course, command, encoding, path):
    write(course, {path: f"# {POLISH} See week07_sums.\n".encode(encoding)})
    assert_stops(course, COMMANDS[command], f"{path} is not UTF-8")


def test_nor_is_it_released_with_other_letters(course, tmp_path):
    write(course, {README: POLISH.encode("cp1250")})
    for command in (autograder.release, autograder.site):
        with pytest.raises(InputError, match="README.md is not UTF-8"):
            command(tmp_path / "out", course=course)


@pytest.mark.parametrize(
    "old, new",
    [
        ("| **Total**", "| `essay` | Write an essay | 10 |\n| **Total**"),
        ("| **Total**", "| Reading | Chapter 2 | |\n| **Total**"),
        ("<!-- end -->", "Start early.\n<!-- end -->"),
        ("| 30 |", "| 30 (hard) |"),
        ("`evens` |", "`evens` | See lecture 3."),
    ],
)
def test_what_was_typed_into_the_table_is_named_and_kept(course, old, new):
    edit(course / README, old, new)
    for command in COMMANDS.values():
        assert_stops(course, command, "would delete these lines")
    found = find_course(course)
    assert new.partition("\n")[0] in "".join(stale_texts(found, found.week("1")))


def test_the_table_still_follows_new_titles_and_removed_exercises(course):
    write(
        course, {YAML: MANIFEST.replace("id: add,", "id: add, title: Add up,").partition("  - {id: tally")[0]}
    )
    arrange(find_course(course))
    text = (course / README).read_text()
    assert "| `add` | Add up | 50 |" in text and "tally" not in text


def test_so_does_one_that_init_wrote(tmp_path):
    scaffold.init(course := tmp_path / "course")
    week = find_course(course).week("bpe")
    edit(week.public / "assignment.yaml", week.exercises[0].title, "My own title")
    arrange(find_course(course))
    assert "| My own title |" in (week.public / "README.md").read_text()


def test_headings_and_remarks_that_only_look_generated_stay(course):
    text = (
        "Read this ([my notes on trees](../extras/README.md)).\n\n"
        "<!-- exercise: add -->\n### `add` (50 points)\n#### Part a (3 points)\n<!-- end -->\n"
    )
    assert arrange(find_course(write(course, {README: text}))) == []


def test_line_ends_and_the_byte_order_mark_stay(course):
    expected = windows((course / README).read_text()) + b"Mixed.\nNo end"
    write(course, {README: windows(HANDOUT) + b"Mixed.\nNo end"})
    arrange(find_course(course))
    assert (course / README).read_bytes() == expected


def test_add_only_adds_lines(course):
    texts = {path: (course / path).read_text() for path in (README, YAML, f"{PRIVATE}/calc.py")}
    texts[f"{PRIVATE}/mistakes.yaml"] = "# Ideas for next year.\n"
    found = find_course(write(course, {path: windows(text) for path, text in texts.items()}))
    new_exercise.add(found, found.week("1"), "double", 5)
    for path, text in texts.items():
        data = (course / path).read_bytes()
        assert (
            data.startswith(windows(text)) and b"double" in data and data.count(b"\n") == data.count(b"\r\n")
        )


def test_a_new_term_changes_only_the_dates_of_the_policy(course):
    def new_term(course):
        change = TermChange(find_course(course), "old", "2026-09-07")
        change.copy_course()
        change.finish()

    assert_stops(
        write(course, {"policy.yaml": f"# Grüße\n{POLICY.partition(POLISH)[2]}".encode("cp1252")}),
        new_term,
        "UTF-8",
    )
    new_term(write(course, {"policy.yaml": windows(POLICY)}))
    assert (course / "policy.yaml").read_bytes() == windows(POLICY.replace("03-02", "09-07"))


def test_update_keeps_the_form_of_a_file_or_stops(course, tmp_path, monkeypatch):
    write_stubs_and_lab(find_course(course).week("1"))
    monkeypatch.setattr(upstream, "bundled_root", lambda: course)
    scaffold.init(own := tmp_path / "own")
    text = (own / README).read_text().replace("Sums", "My sums")
    edit(course / README, "Last.", "Newer.")
    write(course, {YAML: MANIFEST.partition("  - {id: tally")[0]})
    arrange(find_course(course))
    for data, words in [
        (text.encode("cp1250"), "not UTF-8"),
        (text.replace("| 30 |", "| 30 | Hard").encode(), "Hard"),
    ]:
        assert_stops(write(own, {README: data}), lambda own: update(course=own), words)
    update(course=write(own, {README: windows(text)}))
    assert (own / README).read_bytes() == windows((course / README).read_text().replace("Sums", "My sums"))

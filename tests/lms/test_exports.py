import json
import os
import shutil
import sys
import zipfile

import pytest
from support import RIGHT, ROOT, call, make_course, rows_of, run, with_add, write

HALF = with_add("return 0.5")


def graded(folder, files, *options, out="out", week="1"):
    course = folder / "course" if (folder / "course").exists() else make_course(folder)
    write(folder / f"{out}-class", files)
    run("grade", week, f"{out}-class", "--out", out, "--course", course, *options, cwd=folder, expect=0)


def exported(folder, *arguments):
    return run("export", *arguments, cwd=folder, expect=0).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "headings, word, options",
    [
        ("Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments", "Participant ", []),
        ("ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Feedback", "Teilnehmer/in", ["--column", "Bewertung"]),
    ],
    ids=["english", "german"],
)  # fmt: skip
def test_moodles_own_worksheet_is_filled_in_with_a_feedback_zip(tmp_path, headings, word, options):
    sheet = [headings, *(f'{word}{n},Sample {n},s{n}@example.org,Done,,"20,00",-,Kept' for n in (11, 12, 13))]
    write(tmp_path, {"sheet.csv": "\n".join(sheet)})
    files = {
        "Sample 11_11_assignsubmission_file/calc.py": HALF,
        "Sample 12_12_assignsubmission_file/a.pdf": "",
    }
    graded(tmp_path, files, "--roster", "sheet.csv")
    assert "Left out (2)" in exported(tmp_path, "moodle", "out", *options)
    (row,) = rows_of(tmp_path / "out/moodle.csv")
    assert list(row) == [headings.split(",")[index] for index in (0, 1, 4, 5, 6)]
    assert list(row.values()) == [f"{word}11", "Sample 11", "10", "20,00", "-"]
    assert zipfile.ZipFile(tmp_path / "out/moodle-feedback.zip").namelist() == [
        "Sample 11_11_assignsubmission_file_feedback.html"
    ]


def test_blackboard_uses_the_downloaded_column(tmp_path):
    heading = "Sums [Total Pts: 20 Score] |310045"
    write(
        tmp_path,
        {"gc.xls": f'"Last Name"\t"Username"\t"{heading}"\t"Quiz |7"\n"A"\t"sa"\t""\t""\n'.encode("utf-16")},
    )
    graded(
        tmp_path,
        {
            "HW_sa_attempt_2026-03-02-21-14-05_calc.py": HALF,
            "HW_new_attempt_2026-03-02-21-14-05_calc.py": RIGHT,
        },
    )
    assert "new: Not found in the template" in exported(tmp_path, "blackboard", "out", "--template", "gc.xls")
    assert (tmp_path / "out/blackboard.csv").read_text() == f'"Username","{heading}"\n"sa","10"\n'


def test_brightspace_is_joined_by_name_only_where_that_is_certain(tmp_path):
    sheet = (
        "OrgDefinedId,Last Name,First Name,Sums Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n"
    )
    write(tmp_path, {"g.csv": sheet + "#0042,A,Sample,,#\n#1,B,Sample,,#\n#44,B,Sample,,#\n"})
    graded(
        tmp_path,
        {f"{n}-9 - Sample {name} - Mar 2, 2026 914 PM/calc.py": HALF for n, name in ((1, "A"), (2, "B"))},
    )
    assert "--template" in run("export", "brightspace", "out", cwd=tmp_path, expect=2).stderr
    assert "2 (Sample B): Not found" in exported(tmp_path, "brightspace", "out", "--template", "g.csv")
    assert (
        tmp_path / "out/brightspace.csv"
    ).read_text() == "OrgDefinedId,Sums Points Grade,End-of-Line Indicator\n#0042,5,#\n"


def test_totals_are_weighted_and_a_week_with_no_grade_is_never_a_zero(tmp_path):
    course = make_course(tmp_path, {"policy.yaml": "weeks: {2: {weight: 3}}"})
    for part in ("assignments", "solutions"):
        shutil.copytree(course / part / "week01_sums", course / part / "week02_more")
    graded(tmp_path, {"a/calc.py": RIGHT, "b/calc.py": RIGHT}, out="one")
    graded(tmp_path, {"a/calc.py": HALF}, out="two", week="2")
    assert "b: No total" in exported(tmp_path, "totals", "one", "two")
    assert [list(row.values())[2:] for row in rows_of(tmp_path / "totals.csv")] == [
        ["100", "50", "150", "200", "62.5"],
        ["100", "", "", "", ""],
    ]
    write(course, {"overrides.csv": "id,week,score,reason\nb,1,90,Agreed"})
    exported(tmp_path, "canvas", "one")
    assert [(row["SIS Login ID"], row["Sums"]) for row in rows_of(tmp_path / "one/canvas.csv")] == [
        ("", "100"),
        ("a", "100"),
        ("b", "90"),
    ]


@pytest.mark.slow
def test_the_gradescope_bundle_sets_up_and_grades_in_the_documented_layout(tmp_path):
    run("bundle", "gradescope", "1", "--out", tmp_path / "a.zip", "--course", make_course(tmp_path), expect=0)
    root, archive = tmp_path / "autograder", zipfile.ZipFile(tmp_path / "a.zip")
    assert [archive.getinfo(name).external_attr >> 16 & 0o777 for name in ("setup.sh", "run_autograder")] == [
        0o755
    ] * 2
    archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    # As there, `python3` is too old to use.
    write(tmp_path, {"bin/python3": "#!/bin/sh\nexit 1\n", "autograder/trusted/results/stdout": ""})
    (tmp_path / "bin/python3").chmod(0o755)
    (tmp_path / f"bin/python3.{sys.version_info.minor}").symlink_to(os.path.realpath(sys.executable))
    env = {
        "AUTOGRADER_ROOT": str(root),
        "PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}",
        "PIP_NO_COMPILE": "0",
    }
    call(
        "bash",
        "setup.sh",
        cwd=root / "source",
        env=env | {"PIP_CONSTRAINT": (ROOT / "constraints.txt").as_uri()},
    )

    def results(files):
        shutil.rmtree(root / "submission", ignore_errors=True)
        write(root / "submission", files)
        call("bash", root / "run_autograder", cwd=root, env=env)
        return json.loads((root / "results/results.json").read_text())

    data = results({"calc.py": with_add("return 4 if a == 2 else bytearray(500 * 2**20)")})
    assert (data["score"], data["output_format"]) == (66.66, "text")
    assert sum(test["score"] for test in data["tests"]) == pytest.approx(66.66)
    assert sum(test["max_score"] for test in data["tests"]) == pytest.approx(100)
    shown = [test for test in data["tests"] if test["visibility"] == "visible"]
    (hidden,) = [test for test in data["tests"] if test not in shown]
    assert (hidden["visibility"], hidden["status"], hidden["number"]) == ("after_published", "failed", "1.2")
    assert "-7001" in hidden["output"] and "-7001" not in json.dumps([shown, data["output"]])
    assert "submit again" in results({"report.pdf": ""})["output"]

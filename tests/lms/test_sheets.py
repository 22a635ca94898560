"""Each system's own sheet, as a roster and as a template."""

import io
import zipfile

import pytest
from books import POLICY, book_of, concerns, grades_of, work
from support import write

from autograder.errors import InputError
from autograder.staff.gradebook.uploads import fill, request_for
from autograder.staff.lms.people import read_people
from autograder.staff.lms.systems import UPLOADS

TOP = "Student,ID,SIS Login ID,Section"


def filled(folder, kind, template, book, **request):
    path = write(folder, {"template.txt": template}) / "template.txt"
    upload = UPLOADS[kind](request_for(book, **request))
    upload.read_template(read_people(path))
    return fill(book, upload, lambda student: path)


def test_canvas_keeps_its_excuses_and_the_changes_are_counted(tmp_path):
    rows = "".join(f"S,{n},s{n},A,1,{old}\n" for n, old in enumerate(["", "16.00", "3", "EX", "N/A", "9"], 1))
    template = f'{TOP},Sums again (6), Sums (7) \n,,,,,Manuelle Veröffentlichung (versteckt)\n  Points possible,,,,5,"20,00"\n{rows}'
    book = book_of(tmp_path, {}, *(work(str(n), "canvas") for n in (1, 2, 3, 4, 5, 9)))
    export = filled(tmp_path, "canvas", template, book)
    assert export.files[".csv"].splitlines()[2:] == [f"S,{n},s{n},A,16" for n in (1, 2, 3)]
    assert (export.column, export.out_of, export.changed, export.replaced) == ("Sums (7)", 20, 2, 1)
    assert [(who, why[:12]) for who, why in export.left_out.items()] == [
        ("4", "Canvas has t"), ("5", "In Canvas th"), ("9", "Not found in"), ("6 (S)", "They are in "),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "columns, points, words, remedy",
    [
        ("Essay (7)", "50", "--column which one takes the grades: Essay (7)", {"column": "essay"}),
        ("Sums 2 (7),Sums 3 (8)", "50,5", "Sums 2 (7); Sums 3 (8)", {"column": "Sums 2"}),
        ("Sums (7),Sums (8)", "50,5", "several columns", {"column": "7"}),
        ("Sums (7)", None, "Points Possible", {"out_of": 50}),
        ("Sums (7)", "", "Points Possible", {"out_of": 50}),
    ],
)
def test_a_column_and_its_maximum_are_never_guessed(tmp_path, columns, points, words, remedy):
    template = f"{TOP},{columns}\n" + f"Points Possible,,,,{points}\n" * (points is not None) + "S,1,ann,A,\n"
    book = book_of(tmp_path, {}, work("ann"))
    with pytest.raises(InputError) as caught:
        filled(tmp_path, "canvas", template, book)
    assert words in str(caught.value)
    assert filled(tmp_path, "canvas", template, book, **remedy).files[".csv"].endswith("S,1,ann,A,40\r\n")


def test_a_late_penalty_goes_to_canvas_only_once_its_own_is_known_to_be_off(tmp_path):
    template, late = (
        f"{TOP},=Week 1 (7)\nPoints Possible,,,,100\nS,1,ann,A,\n",
        work("1", "canvas", late=True),
    )
    policy = POLICY.replace("23:59", "23:59, lms_title: =week 1")
    files = {"policy.yaml": policy, "roster.csv": "id,submitted 1\n1,2026-03-28 12:00"}
    assert (
        "lms_late_penalty"
        in filled(tmp_path, "canvas", template, book_of(tmp_path, files, late)).left_out["1"]
    )
    book = book_of(tmp_path, {"policy.yaml": policy + "lms_late_penalty: false"}, late)
    lines = filled(tmp_path, "canvas", template, book).files[".csv"].splitlines()
    assert (lines[0], lines[2]) == (f"{TOP},'=Week 1 (7)", "S,1,ann,A,72")


def test_work_that_was_late_outside_canvas_goes_there_with_its_penalty(tmp_path):
    template = f"{TOP},Week 1 (7)\nPoints Possible,,,,100\nS,1,ann,A,\n"
    files = {"policy.yaml": POLICY, "roster.csv": "id,submitted 1\nann,2026-03-28 12:00"}
    export = filled(tmp_path, "canvas", template, book_of(tmp_path, files, work("ann")), column="Week 1")
    assert export.files[".csv"].splitlines()[2] == "S,1,ann,A,72"


def test_a_canvas_group_is_noticed_and_its_list_of_groups_is_a_roster(tmp_path):
    files = {
        "g.csv": f'{TOP}\n"One, Ann",1,ann,A\n"Two, Bob",2,bob,A\n',
        "groups.csv": "name,canvas_user_id,user_id,login_id,sections,group_name\nA,1,2,ann,A,Heron\nB,2,1,bob,A,Heron\n",
    }
    upload = work("1", "canvas", "heron")
    assert "upload of a group, heron" in concerns(book_of(tmp_path, files, upload, roster=["g.csv"]))["1"]
    assert grades_of(tmp_path, {}, upload, roster=["g.csv", "groups.csv"]) == {"1": 80, "2": 80}


# the headings; the identifier's word; the words before an extension's date; how a day in March is written
WORKSHEETS = {
    "english": ("Identifier,Full name,Username,Status,Due date,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)", "Participant ", "Submitted for grading - 2 days late - Extension granted until: ", "Monday, {} March 2026, 9:14 PM"),
    "german": ("ID,Vollständiger Name,Anmeldename,Status,Fälligkeitsdatum,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)", "Teilnehmer/in", "Abgegeben - Erweiterung der Abgabe möglich bis: ", "Montag, {}. März 2026, 21:14"),
    "japanese": ("識別子,氏名,ユーザ名,ステータス,終了日時,グループ,評点,最大評点,最終更新日時 (提出),最終更新日時 (評点)", "参加者", "提出済み - 次の日時まで延長が許可されました: ", "2026年 03月 {}日(月曜日) 21:14"),
}  # fmt: skip


@pytest.mark.parametrize("language", WORKSHEETS)
def test_a_moodle_worksheet_gives_times_extensions_and_teams(tmp_path, language):
    top, word, extension, day = WORKSHEETS[language]
    rows = [
        ("", 27, ""),
        (extension + day.format(29), 27, ""),
        ("", 29, ""),
        ("", 27, "Red"),
        ("", 27, "Red"),
    ]
    sheet = top + "".join(
        f'\n{word}{n},Sample{n},u{n},"{status}","{day.format(due)}",{group},,20.00,"{day.format(29)}",-'
        for n, (status, due, group) in enumerate(rows, 1)
    )
    works = [
        *(work(str(n), "moodle", f"Sample{n}") for n in (1, 2, 3)),
        work("88", "moodle", "Red", score=50),
    ]
    book = book_of(tmp_path, {"policy.yaml": POLICY, "w.csv": sheet}, *works, roster=["w.csv"])
    asked = filled(tmp_path, "moodle", sheet, book).left_out
    assert {"1 (Sample1)", "4 (Sample4)", "5 (Sample5)"} <= asked.keys() and "3 (Sample3)" not in asked
    assert all("lms_late_penalty" in why for why in asked.values())
    book = book_of(tmp_path, {"policy.yaml": POLICY + "lms_late_penalty: false"}, *works, roster=["w.csv"])
    assert [row.grade.score for row in book.rows] == [64, 80, 80, 40, 40]
    export = filled(tmp_path, "moodle", sheet, book)
    assert export.count == 5 and ",12.8,20.00," in export.files[".csv"]
    names = zipfile.ZipFile(io.BytesIO(export.files["-feedback.zip"])).namelist()
    assert [name.partition("_assign")[0] for name in names] == [
        "Sample1_1",
        "Sample2_2",
        "Sample3_3",
        "Red_88",
    ]


def test_a_worksheet_in_another_language_gives_no_time_and_so_no_grade(tmp_path):
    sheet = "Kimlik,Ad,Durum,Not,En yüksek,Son düzenleme (gönderim),Son düzenleme (not)\nKatılımcı 1,Sample,,,20,30 Mart 2026 21:14,-"
    files, upload = {"w.csv": sheet}, work("1", "moodle", "Sample")
    assert grades_of(tmp_path, files, upload, roster=["w.csv"]) == {"1": 80}
    assert grades_of(tmp_path, {"policy.yaml": POLICY}, upload, roster=["w.csv"]) == {"1": None}

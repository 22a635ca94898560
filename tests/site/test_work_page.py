"""The work page in Chromium. Python takes seconds to start there, so the tests of one course share one page."""

import json
import re
import shutil
import zipfile
from urllib.parse import urlsplit

import pytest
from browser import PHONE, accessibility_problems, open_page, scrolls_sideways
from playwright.sync_api import expect
from support import COURSE, MANIFEST, REFERENCE, RIGHT, ROOT, make_course, run, unavailable, write

import autograder
from autograder.files import read_package, write_files
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake

pytestmark = pytest.mark.slow
TABLET = {"width": 820, "height": 1180}
PATIENCE = 300_000  # milliseconds, for a busy machine
WEEKS = {week.name: week for week in find_course(ROOT).weeks()}
FIRST = WEEKS["week01_regex"]
ASK = """async ([name, files, exercise]) => {
    const { checker } = await import(document.querySelector("script[type=module]").src);
    const usual = checker.work;
    checker.work = () => ({ [name]: { files } });
    try {
        return (await checker.ask("check", { exercise }, { package: name })).result;
    } finally {
        checker.work = usual;
    }
}"""


class Visit:
    """A site with an open work page, and the same students' repository on this machine."""

    def __init__(self, page, folder, address, repository):
        self.page, self.folder, self.address, self.repository = page, folder, address, repository
        self.requests = []
        page.set_default_timeout(PATIENCE)
        page.context.on("request", lambda request: self.requests.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        (archive,) = folder.glob("_work/course-*.zip")
        shutil.unpack_archive(archive, repository)

    def both_checks(self, week, files, exercise=None):
        """What the page's Python and `check --json` say of these files."""
        write_files(files, self.repository / week.name)
        native = run("check", week.name, *filter(None, [exercise]), "--json", cwd=self.repository)
        texts = {path: data.decode() for path, data in files.items()}
        return self.page.evaluate(ASK, [week.package, texts, exercise]), json.loads(native.stdout)["weeks"][0]

    def type_code(self, text, page=None):
        page = page or self.page
        page.locator("#work-editor .cm-content").focus()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(text)

    def wait_for(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE)

    def download(self, folder):
        with self.page.expect_download() as started:
            self.page.click("#work-download")
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path


def need_runtime(warnings):
    if lacking := [line for line in warnings if line.startswith("The site lacks")]:
        unavailable(" ".join(lacking))


def built(folder, course):
    need_runtime(warnings := autograder.site(folder, everything=True, course=course).warnings)
    return warnings


@pytest.fixture(scope="module")
def real(browser, host, real_site, tmp_path_factory):
    need_runtime(real_site.warnings)
    shutil.copytree(real_site.folder, host[0] / "real")
    with open_page(browser) as page:
        visit = Visit(page, host[0] / "real", f"{host[1]}real/", tmp_path_factory.mktemp("repository"))
        page.goto(f"{visit.address}{FIRST.name}/work.html#normalize")
        page.wait_for_selector("#work-check:enabled")
        yield visit
        hosts = {urlsplit(url.removeprefix("blob:")).netloc for url in visit.requests if url[:5] != "data:"}
        assert hosts == {urlsplit(visit.address).netloc}


@pytest.mark.parametrize("name", WEEKS)
def test_a_reference_gets_the_native_result(real, name):
    in_browser, native = real.both_checks(WEEKS[name], reference_files(WEEKS[name]))
    assert in_browser == native
    assert native["passed"]


def test_a_stub_gets_the_native_result(real):
    in_browser, native = real.both_checks(FIRST, read_package(FIRST.package_in(FIRST.public)))
    assert in_browser == native
    assert native["score"] == 0


@pytest.mark.parametrize("name", ["week01_regex", "week03_bpe", "week08_stemming"])
def test_a_known_mistake_gets_the_native_findings(real, name):
    week = WEEKS[name]
    named = json.loads((real.repository / f".tokengrade/weeks/{name}.json").read_bytes())["mistake_ids"]
    mistake = next(each for each in read_mistakes(week) if each.id in named)
    in_browser, native = real.both_checks(
        week, with_mistake(week, reference_files(week), mistake), mistake.exercise
    )
    assert in_browser == native
    assert native["findings"][0]["line"]


def test_the_first_exercise_can_be_done_by_keyboard(real):
    page, keys = real.page, real.page.keyboard

    def tab_to(name):
        for _ in range(12):
            keys.press("Tab")
            if page.evaluate("document.activeElement.id") == name:
                return
        pytest.fail(f"Tab does not reach {name}")

    page.focus("#work-skip")
    keys.press("Enter")
    keys.press("Control+Enter")
    real.wait_for("#work-results", "normalize is not written yet")
    tab_to("work-hint")
    keys.press("Enter")
    real.wait_for("#work-hints", FIRST.exercises[0].hints[0])
    page.get_by_role("button", name="Go to").press("Enter")
    keys.press("Shift+End")
    keys.type('if not text: return text\nif text:\nprint("<b>here</b>")\n')
    keys.press("Backspace")
    keys.type("return text")
    keys.press("Control+Enter")
    real.wait_for("#work-results", "Not right yet")
    expect(page.locator(".finding pre").filter(has_text="<b>here</b>").first).to_be_visible()
    assert accessibility_problems(page) == []
    real.type_code(reference_files(FIRST)["regex_tokenizer/characters.py"].decode())
    keys.press("Control+Enter")
    real.wait_for("#work-status", "Next: characters.")


def test_a_lab_runs_on_loaded_work_and_its_answers_reach_the_grader(real, tmp_path):
    page = real.page
    write_files(reference_files(FIRST), tmp_path / "work")
    page.set_input_files("#work-folder-input", tmp_path / "work")
    real.wait_for("#work-transfer", "Loaded regex_tokenizer/")
    assert not [url for url in real.requests if "lab.json" in url or "lab-texts" in url]
    page.get_by_role("button", name="Lab", exact=True).click()
    prediction = page.locator(".cell .cm-content").filter(has_text="= None  # Replace").first
    prediction.fill(prediction.inner_text().replace("None", "1234", 1))
    answer, field = "My answer: «я» <b>and</b>\n\nmore.", page.get_by_label("Your answer to").first
    field.fill(answer)
    page.click("#work-lab-run")
    real.wait_for("#work-lab-status", re.compile(r"run up to cell (\d+) of \1\."))
    assert page.locator("#work-lab .output .error").all_inner_texts() == []
    assert page.locator("#work-lab .output svg").count() > 0
    real.wait_for("#work-cells", "You predicted: 1234")
    assert [url for url in real.requests if "lab-texts" in url]
    page.set_viewport_size(TABLET)
    assert not scrolls_sideways(page)

    result = autograder.grade_one(FIRST.name, path := real.download(tmp_path), course=ROOT)
    with_bonus = sum(exercise.points for exercise in FIRST.exercises)
    assert (result.score, list(result.answers.values())) == (with_bonus, [answer])

    page.evaluate("localStorage.clear(); dispatchEvent(new StorageEvent('storage'))")
    expect(field).to_have_value("")
    page.set_input_files("#work-zip-input", path)
    expect(field).to_have_value(answer, timeout=PATIENCE)
    assert real.download(tmp_path / "again").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("viewport, scheme", [(TABLET, "dark"), (PHONE, "light")])
def test_each_view_fits_and_passes_axe_before_python_has_loaded(real, browser, viewport, scheme):
    with open_page(browser, viewport, color_scheme=scheme) as page:
        page.set_default_timeout(PATIENCE)
        page.route("**/runtime/pyodide*/*", lambda route: route.abort())
        page.goto(f"{real.address}week05_ngram/work.html")
        for view, part in [
            ("Lab", ".cell"),
            ("Code", "#work-editor .cm-line"),
            ("Handout", "#work-handout h2"),
        ]:
            page.wait_for_selector("#work-editor .cm-line", state="attached")
            page.get_by_role("button", name=view, exact=True).click()
            page.wait_for_selector(part)
            assert accessibility_problems(page) == [] and not scrolls_sideways(page), view
        page.get_by_role("button", name="Download").click()
        expect(page.locator("#work-transfer")).to_contain_text("Python could not be downloaded")


LAB = """\
# %%
import a_library_that_no_browser_has
pieces = 3

# %%
pieces + 1

# %%
import subprocess
subprocess.run(["true"])

# %%
from calc import add
print("The sum is", add(20, 22))
"""
KINDS = """
    import runpy

    import calc
    from autograder.testing import expect_doctests

    def test_files_are_shared(tmp_path):
        (tmp_path / "in.txt").write_text("abc")
        calc.shout(tmp_path / "in.txt", tmp_path / "out.txt")
        assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "ABC")]

    def test_as_a_script(capsys):
        runpy.run_module("calc", run_name="__main__")
        assert capsys.readouterr().out == "Hello\\n"

    def test_examples():
        expect_doctests(calc.shout)
    """
GIVEN = '''

def shout(source, target):
    """
    >>> "a".upper()
    'A'
    """
    target.write_text(source.read_text().upper())
    source.unlink()


if __name__ == "__main__":
    print("Hello")
'''
STUB = COURSE["assignments/week01_sums/calc.py"] + GIVEN
SMALL = {
    "assignments/week01_sums/assignment.yaml": f"{MANIFEST}  - {{id: kinds, points: 1, tests: ['test_kinds.py::*']}}\n",
    "assignments/week01_sums/calc.py": STUB,
    "assignments/week01_sums/tests/test_kinds.py": KINDS,
    "assignments/week01_sums/lab.py": LAB,
    "solutions/week01_sums/calc.py": REFERENCE + GIVEN,
    "assignments/week02_tables/assignment.yaml": "title: Tables\npackage: tables\nallowed_imports: [psutil]\n"
    "exercises: [{id: tables, points: 1, tests: ['*']}]",
    "assignments/week02_tables/tables.py": "import psutil\n",
    "solutions/week02_tables/tables.py": "import psutil\n\nROWS = 7\n",
}
# To Python, the machine then seems five times slower than it is.
FAST_CLOCK = "const realNow = performance.now.bind(performance); performance.now = () => 5 * realNow();\n"


@pytest.fixture(scope="module")
def small(browser, host, tmp_path_factory):
    from autograder.staff.authoring.notebooks.cells import notebook_text
    from autograder.staff.authoring.notebooks.labs import lab_cells

    course = make_course(tmp_path_factory.mktemp("small"), SMALL)
    week = find_course(course).week("1")
    (week.public / "lab.ipynb").write_text(notebook_text(lab_cells(week)))
    warnings = built(host[0] / "small", course)
    (script,) = host[0].glob("small/_work/*/runtime.js")
    with open_page(browser) as page:
        page.context.route(
            "**/runtime.js",
            lambda route: route.fulfill(body=FAST_CLOCK + script.read_text(), content_type="text/javascript"),
        )
        visit = Visit(page, host[0] / "small", f"{host[1]}small/", tmp_path_factory.mktemp("repository"))
        visit.course, visit.week, visit.warnings = course, week, warnings
        page.goto(f"{visit.address}week01_sums/work.html")
        page.wait_for_selector("#work-check:enabled")
        yield visit


def adding(body):
    return RIGHT.replace("return a + b", body) + GIVEN


@pytest.mark.parametrize(
    "body, exercise, outcomes",
    [
        ("while True:\n        a += 1", "add", ["timeout"]),
        ("import os; os._exit(3)", "add", ["crashed"]),
        ("return add(a, b)", "add", ["failed"]),
        ("import pytest; return a + b", "add", ["failed"]),
        ("for _ in range(5_000_000):\n        pass\n    return a + b", "add", ["passed"]),
        ("return a + b", "kinds", ["passed"] * 3),
    ],
    ids=["loop", "exit", "recursion", "import", "slow machine", "files, scripts and doctests"],
)
def test_unusual_code_gets_the_native_result(small, body, exercise, outcomes):
    in_browser, native = small.both_checks(small.week, {"calc.py": adding(body).encode()}, exercise)
    assert in_browser == native
    assert [test["outcome"] for test in native["exercises"][0]["tests"]] == outcomes


def test_a_check_can_be_stopped_and_the_next_one_works(small):
    small.type_code(adding("while True: pass"))
    small.page.click("#work-check")
    small.wait_for("#work-status", "Checking add.")
    small.page.click("#work-stop")
    small.wait_for("#work-status", "Stopped.")
    small.type_code(adding("return a + b"))
    small.page.click("#work-check")
    small.wait_for("#work-status", "Next: evens.")


def test_an_endless_check_says_so_and_gives_way_to_the_next(small):
    small.type_code(adding("while True: pass"))
    small.page.keyboard.press("Control+Enter")
    small.wait_for("#work-status", "may have an endless loop")
    small.type_code(adding("return a + b"))
    small.page.keyboard.press("Control+Enter")
    small.wait_for("#work-status", "Next: evens.")


def test_a_check_that_is_asked_for_during_another_is_not_lost(small):
    small.type_code(adding("return a + b"))
    small.page.evaluate(
        "for (const id of ['work-check', 'work-check-week']) document.getElementById(id).click()"
    )
    small.wait_for("#work-results", "kinds")
    expect(small.page.locator("#work-stop")).to_be_hidden()


@pytest.mark.parametrize(
    "code",
    [
        "def f(x):\n    if x:  # why\n        raise ValueError(')')\n    y = 1  # note:\n    return y\nz = 2",
        "for x in y:\n    if x:\n        a()\n    elif y:\n        continue\n    else:\n        b()",
        "try:\n    a()\nexcept E:\n    b()\nfinally:\n    c()",
        "if a:\n    for x in y:\n        b()\nelse:\n    return max(a,\n    b)",
        "if a:\n    for x in y:\n        break\n    else:\n        returned = 1\n        b()",
    ],
)
def test_enter_indents_what_is_typed(small, code):
    small.type_code("#")
    small.page.keyboard.press("Backspace")
    small.page.keyboard.type(re.sub(r"(?m)^ +", "", code))
    assert small.page.locator("#work-editor .cm-line").all_text_contents() == code.split("\n")


def test_a_call_shows_its_output_and_an_endless_one_its_line(small):
    small.page.click("#work-try summary")
    small.page.get_by_label("A call to try").fill("add(1, 2)")
    for body, shown in [
        ("print('Adding'); return a + b", "Adding\n3"),
        ("while True: pass", re.compile(r'calc.py", line 5, in add.*took too long', re.DOTALL)),
    ]:
        small.type_code(adding(body))
        small.page.click("#work-call-run")
        small.wait_for("#work-call-output", shown)
        expect(small.page.locator("#work-call-stop")).to_be_hidden()


def test_a_lab_goes_on_after_what_a_browser_cannot_do(small):
    small.type_code(adding("return a + b"))
    small.page.get_by_role("button", name="Lab", exact=True).click()
    small.page.get_by_role("button", name="Run cell 4").click()
    small.wait_for("#work-cells", "The sum is 42")
    library, name, program = small.page.locator("#work-cells .note").all_inner_texts()
    assert "needs the library a_library_that_no_browser_has" in library
    assert "needs pieces from a cell above" in name
    assert "starts another program" in program


def test_the_download_is_the_zip_of_submit_and_other_files_are_refused(small, tmp_path):
    small.type_code(code := adding("return b + a"))
    write(small.repository, {"week01_sums/calc.py": code})
    run("submit", "1", "--out", tmp_path / "native.zip", cwd=small.repository, expect=0)
    with zipfile.ZipFile(small.download(tmp_path)) as own, zipfile.ZipFile(tmp_path / "native.zip") as native:
        assert {name: own.read(name) for name in own.namelist()} == {
            name: native.read(name) for name in native.namelist()
        }
    (tmp_path / "broken.zip").write_bytes(b"PK\x03\x04 and nothing more")
    small.page.set_input_files("#work-zip-input", tmp_path / "broken.zip")
    small.wait_for("#work-transfer", "Nothing was loaded.")
    small.wait_for("#work-editor", "return b + a")


def test_a_week_that_needs_another_library_says_so(small, browser):
    assert small.warnings == ["week02_tables: This week cannot be checked in a browser, which lacks psutil."]
    with open_page(browser) as page:
        page.goto(f"{small.address}week02_tables/work.html")
        expect(page.locator(".cm-content").first).to_be_visible()
        expect(
            page.get_by_text("which lacks psutil").get_by_role("link", name="Getting started")
        ).to_be_visible()
        expect(page.locator("#work-check")).to_be_disabled()


def test_work_survives_a_reload_two_tabs_and_a_rebuilt_site_even_without_jspi(small, browser):
    address = f"{small.address}week01_sums/work.html"
    with open_page(browser) as page:
        page.context.add_init_script("delete WebAssembly.Suspending")
        page.goto(address)
        expect(page.get_by_text("cannot run the checks").get_by_role("link")).to_be_visible()
        expect(page.locator("#work-check")).to_be_disabled()
        (other := page.context.new_page()).goto(address)
        small.type_code("first = 1", page)
        expect(other.locator("#work-editor")).to_contain_text("first = 1")
        small.type_code("second = 2", other)
        expect(page.locator("#work-editor")).to_contain_text("second = 2")
        page.reload()
        expect(page.locator("#work-editor")).to_contain_text("second = 2")
        expect(page.locator("#work-corrected")).to_be_hidden()

        for side in ("assignments", "solutions"):
            file = small.course / side / "week01_sums/calc.py"
            file.write_text(file.read_text().replace("Arithmetic.", "Corrected arithmetic."))
        built(small.folder, small.course)
        page.reload()
        expect(page.locator("#work-corrected")).to_be_visible()
        expect(page.locator("#work-editor")).to_contain_text("second = 2")

        page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
        small.type_code("third = 3", page)
        expect(page.get_by_text("not saving your work")).to_be_visible()

import hashlib
import http.server
import json
import shutil
import threading
from dataclasses import replace

import pytest
from coursekit import corpus
from coursekit.lab import data, fetch, sources
from support import ROOT, run, write

from autograder.errors import InputError
from autograder.staff.authoring.notebooks.cells import Cell, notebook_text
from autograder.staff.authoring.notebooks.labs import lab_cells
from autograder.staff.authoring.verify.lab_runs import execute
from autograder.trusted.course import find_course

TEXT = b"A made-up story.\n" * 1000


@pytest.mark.slow
def test_the_notebook_has_no_outputs_and_ids_that_outlast_an_edit(course, tmp_path):
    def cells(folder):
        return json.loads((folder / "assignments/week01_sums/lab.ipynb").read_text())["cells"]

    copy = shutil.copytree(course, tmp_path / "copy")
    lab = copy / "assignments/week01_sums/lab.py"
    text = lab.read_text().replace("# %%\nfrom calc", "# %%\nimport math\n\n# %%\nfrom calc")
    lab.write_text(text.replace("add(2, 2)", "add(2, 2)\nfour += 1"))
    assert "out of date" in run("release", tmp_path / "students", cwd=copy, expect=2).stderr
    assert "the lab fails" in run("verify", "--fix", "--quick", "--labs", cwd=copy, expect=1).stdout
    kept = [cell["id"] for cell in cells(copy) if cell["source"] != ["import math"]]
    assert kept == [cell["id"] for cell in cells(course)]
    assert not any(cell.get("outputs") for cell in cells(copy))
    assert "the lab ran" in run("verify", "--quick", "--labs", cwd=course, expect=0).stdout


def lab_of(course, folder, text):
    return lab_cells(replace(find_course(course).week("1"), public=write(folder, {"lab.py": text})))


@pytest.mark.parametrize(
    "guess, result, last_line",
    [
        ("2", "2.5", "The difference is 0.5."),
        ("' The '", "'the'", "You were right."),
        ("'a'", "'b'", "The result is: b"),
    ],
)
def test_a_prediction_is_shown_beside_its_result(course, tmp_path, capsys, guess, result, last_line):
    cells = lab_of(course, tmp_path, f"# %% [predict] it\n# Which?\n# %% [result] it\n{result}")
    exec("\n".join(cell.source.replace("= None", f"= {guess}") for cell in cells if cell.kind == "code"), {})
    said = capsys.readouterr().out
    assert said.startswith("You predicted: ") and said.splitlines()[-1] == last_line


@pytest.mark.parametrize("steps", ["predict", "result", "result predict", "predict result result"])
def test_a_prediction_needs_one_result_after_it(course, tmp_path, steps):
    with pytest.raises(InputError, match="it needs one"):
        lab_of(course, tmp_path, "".join(f"# %% [{step}] it\n1\n" for step in steps.split()))


def test_an_unwritten_function_gives_one_clear_line(tmp_path):
    shutil.copytree(ROOT / "assignments", tmp_path / "repository")
    cells = ["import sys; sys.path.append('..')\nfrom coursekit import lab\nlab.setup()"]
    cells += ["from bpe import count_words\ncounts = count_words('a')", "len(counts)"]
    text = notebook_text([Cell("code", source) for source in cells])
    notebook, _ = execute(text, tmp_path / "repository/week03_bpe", allow_errors=True)
    (first,), (second,) = (cell.outputs for cell in notebook.cells[1:])
    assert (
        first.text.startswith("count_words is not written yet (week03_bpe/bpe/")
        and first.text.count("\n") == 1
    )
    assert "waiting for count_words" in second.text


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(http.server.BaseHTTPRequestHandler):
        body, requests = TEXT, 0

        def do_GET(self):
            Handler.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(TEXT)))
            self.end_headers()
            self.wfile.write(self.body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(sources, "GITHUB", f"http://127.0.0.1:{listening.server_port}")
        monkeypatch.setitem(sources.CHECKSUMS, "the-verdict.txt", hashlib.sha256(TEXT).hexdigest())
        monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path)
        monkeypatch.setattr(data, "replaced", set())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("TOKENGRADE_DATA", raising=False)
        yield Handler
        listening.shutdown()


def test_a_text_is_downloaded_once_with_a_progress_bar(server, capsys):
    assert data.story() == data.story() == TEXT.decode()
    assert server.requests == 1 and "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    "body, words",
    [(TEXT[:99], "could not be downloaded"), (TEXT.upper(), "wrong checksum")],
    ids=["cut", "other"],
)
def test_a_bad_download_is_not_kept_and_the_lab_says_what_it_uses(server, capsys, tmp_path, body, words):
    server.body = body
    assert data.story() == corpus.prose()
    said = capsys.readouterr().out
    assert words in said and "the course's own text" in said and not list(tmp_path.iterdir())


def test_a_named_folder_and_ones_own_text_need_no_download(server, monkeypatch, tmp_path):
    write(
        tmp_path,
        {
            "mine/the-verdict.txt": TEXT,
            "book.txt": ("Çà et là.\r\n" * 200).encode("utf-16"),
            "short.txt": "Hi",
        },
    )
    monkeypatch.setenv("TOKENGRADE_DATA", str(tmp_path / "mine"))
    monkeypatch.setattr(data, "_own", "")
    assert data.story() == TEXT.decode() and len(data.languages()) == 12
    data.use_own_text(tmp_path / "book.txt")
    assert data.story() == "Çà et là.\n" * 200 and all("là" in part for part in data.wikitext())
    with pytest.raises(fetch.Unavailable, match="500 words"):
        data.use_own_text(tmp_path / "short.txt")
    assert server.requests == 0


def test_a_pasted_image_does_not_push_out_the_answer_and_a_cut_is_said():
    from autograder.trusted.intake.notebook import MAX_ANSWER, answers

    texts = {
        "why": f"Before ![a](data:image/png;base64,{'A' * 50_000}) after.",
        "zero": "0" * (MAX_ANSWER + 7),
    }
    cells = [
        {"cell_type": "markdown", "id": f"answer-{name}", "source": text} for name, text in texts.items()
    ]
    found = answers("lab.ipynb", json.dumps({"cells": cells}).encode())
    assert found["why"] == "Before ![a](an image: see the notebook) after."
    assert found["zero"].startswith("[This answer has 7 more characters")

"""The benchmark's term of 8 weeks, with a small class."""

import runpy

import pytest
from support import ROOT, run


@pytest.mark.slow
def test_the_totals_of_a_term_equal_an_independent_calculation(tmp_path):
    term = runpy.run_path(ROOT / "benchmarks/term.py")["Term"](tmp_path, 6)

    def command(name, *arguments):
        options = ["--jobs=1"] if name == "grade" else []
        return run(name, *arguments, *options, "--course", "course", cwd=tmp_path, expect=0).stdout

    term.run = command
    term.play()
    assert term.differences() == {}
    assert term.explanation.strip().endswith(f"= {term.expected(0)[1]:g}%")
    assert "Students: 6 · weeks: 8" in (tmp_path / "term.html").read_text(encoding="utf-8")

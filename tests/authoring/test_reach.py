import pytest
from support import RIGHT

from autograder.staff.authoring.verify.reach import touched


@pytest.mark.parametrize(
    "old, new, names",
    [
        ("a + b", "a - b", {"add"}),
        ("def evens", "@staticmethod\ndef evens", {"evens"}),
        ("total = 0", "total = 1", {"Tally.__init__"}),
        ("class Tally:", "class Tally(dict):", None),
        ("def add", "range = list\ndef add", None),
        ("def add", "def range(n): return []\ndef add", None),
    ],
)
def test_an_edit_outside_the_references_functions_could_matter_anywhere(old, new, names):
    found = touched({"calc.py": RIGHT.encode()}, {"calc.py": RIGHT.replace(old, new).encode()})
    assert found == (names and {("calc.py", name) for name in names})

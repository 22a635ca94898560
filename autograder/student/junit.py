"""What `check` found, as JUnit XML."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from autograder.display import visible
from autograder.trusted.results.result import Checked
from autograder.writing import Writer, file_digest

_TAGS = {"failed": "failure", "timeout": "error", "crashed": "error", "unwritten": "skipped"}
_STAMP = b"\n<!-- Written by Tokengrade: "


def junit_xml(weeks: list[Checked]) -> bytes:
    root = Element("testsuites")
    for week in weeks:
        suite = SubElement(root, "testsuite", name=week.assignment)
        for exercise in week.exercises:
            for test in exercise.tests:
                # GitLab keeps only one case of each name.
                name = visible(f"{week.assignment}/tests/{test.id}")
                case = SubElement(suite, "testcase", classname=f"{week.assignment}.{exercise.id}", name=name)
                if test.file:
                    case.set("file", visible(f"{week.assignment}/{test.file}"))
                if test.outcome != "passed":
                    text = visible(test.message)  # XML forbids control characters
                    SubElement(case, _TAGS[test.outcome], message=visible(test.rule)).text = text
        counted = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
        suite.attrib.update({name: str(len(suite.findall(path))) for name, path in counted.items()})
    indent(root)
    data: bytes = tostring(root, "utf-8", xml_declaration=True)
    return data


def _stamped(xml: bytes) -> bytes:
    return xml + _STAMP + file_digest(xml).encode() + b" -->\n"


def write_junit(path: Path, weeks: list[Checked]) -> None:
    """The file ends with its own digest, by which the next run knows that it may replace it."""
    with Writer(path.parent) as writer:
        if path.is_file():
            writer.claim(path.name, _stamped(path.read_bytes().partition(_STAMP)[0]))
        writer.write({path.name: _stamped(junit_xml(weeks))})

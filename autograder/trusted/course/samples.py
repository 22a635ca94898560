"""The right and wrong solutions that come with a week."""

from autograder.errors import InputError
from autograder.files import read_package

from .models import Week


def solutions_in(week: Week, kind: str) -> dict[str, dict[str, bytes]]:
    """The packages in `variants` or `lazy`, by the name of the folder that holds each."""
    assert week.private
    solutions = {}
    for folder in sorted((week.private / kind).glob("[!._]*/")):
        if not folder.is_dir():
            continue
        package = week.package_in(folder)
        if not package:
            raise InputError(f"{folder} should hold {week.package}/ or {week.package}.py")
        solutions[folder.name] = read_package(package)
    return solutions

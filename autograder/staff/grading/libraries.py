"""Which installed distributions give a week's libraries, and how another machine gets the same."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, version

from packaging.utils import canonicalize_name

from autograder.trusted.course import Week
from autograder.trusted.host.installed import USUAL_LIBRARIES, installed, owners


def installed_version(distribution: str) -> str | None:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return None


def public(release: str) -> str:
    """Without the label of a build, as in `2.13.0+cpu`. A package index does not have those."""
    return release.partition("+")[0]


@cache
def _owners() -> Mapping[str, list[str]]:
    return packages_distributions()


def distributions_of(module: str) -> list[str]:
    """Asking all distributions is slow, so one with the module's own name is taken first."""
    return [module] if installed_version(module) else _owners().get(module, [])


def why_not_found(name: str) -> str:
    """For a name in `allowed_imports` that cannot be imported."""
    wanted = canonicalize_name(name)
    modules = []
    if installed_version(name):
        for module, names in _owners().items():
            if wanted in map(canonicalize_name, names) and module.isidentifier() and module[0] != "_":
                modules.append(module)
    if not modules:
        return f"{name} is not installed"
    return f"{name} is the name for pip, so write the name that code imports: {' or '.join(sorted(modules))}"


def _libraries(week: Week) -> list[str]:
    return [name for name in week.allowed_imports if name != week.package]


def library_releases(week: Week) -> dict[str, str]:
    """The version of each allowed library, by the name of its distribution."""
    return {owner.name: owner.version for name in _libraries(week) for owner in owners(name)}


def pinned(week: Week, others: Iterable[str] = ()) -> str:
    """Requirements for another grading machine: the week's libraries, all that they need, and `others`."""
    names = {*installed(_libraries(week)).distributions, *library_releases(week), *others}
    lines = set()
    for name in names:
        if release := installed_version(name):
            lines.add(f"{canonicalize_name(name)}=={public(release)}\n")
    return "".join(sorted(lines))


def for_students(week: Week) -> Iterator[str]:
    """Requirements for students. Our version may not exist for their Python, and then they get the nearest."""
    python = "{}.{}".format(*sys.version_info)
    for name, release in library_releases(week).items():
        if name in USUAL_LIBRARIES:
            yield name
            continue
        for versions, pythons in (("==", "=="), ("<=", "<"), (">=", ">")):
            yield f'{name}{versions}{public(release)}; python_version {pythons} "{python}"'

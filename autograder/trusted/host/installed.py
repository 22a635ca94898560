"""What belongs to an installed library: its distribution, the distributions that it needs, and their files."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.machinery import all_suffixes
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec
from pathlib import Path

# These need no other library and load quickly, and any recent version will do.
USUAL_LIBRARIES = ("numpy", "regex")
# These hold the grader, and perhaps a course. No library brings them with it.
_GRADERS_OWN = ("tokengrade", "tokengrade-student", "pytest")
_GRADERS_MODULES = ("autograder", "pytest", "_pytest")


@dataclass
class Installed:
    """Some libraries, with all that they need."""

    # The file that each module starts from, or a namespace package's folder. It is empty for one that is not installed.
    modules: dict[str, str] = field(default_factory=dict)
    distributions: dict[str, Distribution] = field(default_factory=dict)
    metadata: list[str] = field(default_factory=list)  # the `.dist-info` folders
    files: list[str] = field(default_factory=list)  # what lies beside the modules, such as shared libraries
    missing: list[str] = field(default_factory=list)  # a sentence on each dependency that is not installed


def location(module: str) -> str | None:
    """Where a top-level module lies. It is empty if it is not installed, and None if it is built into Python."""
    spec = find_spec(module)
    if not spec:
        return ""
    return str(spec.origin) if spec.has_location else next(iter(spec.submodule_search_locations or ()), None)


def _listed(distribution: Distribution) -> list[str]:
    """Its files. `Distribution.files` is far slower, because it makes an object of each."""
    return [line.partition(",")[0] for line in (distribution.read_text("RECORD") or "").splitlines()]


def _named(name: str) -> Distribution | None:
    return next(iter(distributions(name=name)), None)


def owners(module: str) -> list[Distribution]:
    """The distributions that give a module. Asking all is slow, so one with the module's own name is taken first."""

    def gives(distribution: Distribution) -> bool:
        record = f"\n{distribution.read_text('RECORD')}"
        return f"\n{module}/" in record or f"\n{module}." in record

    if module in sys.stdlib_module_names:
        return []
    origin = location(module)
    if not origin:
        return []
    namesake = _named(module)
    path = Path(origin)
    if namesake and gives(namesake) and not path.is_dir():
        return [namesake]
    folder = path.parents[1] if path.stem == "__init__" else path.parent
    if givers := list(filter(gives, distributions(path=[str(folder)]))):
        return givers
    return [namesake] if namesake else []


def installed(modules: Iterable[str]) -> Installed:
    libraries = Installed()
    for module in modules:
        origin = location(module)
        if origin is not None:
            libraries.modules[module] = origin
    others = [module for module in libraries.modules if module not in USUAL_LIBRARIES]
    waiting = [(owner, "") for module in others for owner in owners(module)]
    seen = set()
    while waiting:
        distribution, extra = waiting.pop()
        name = distribution.name
        if (name, extra) in seen or name in _GRADERS_OWN:
            continue
        seen.add((name, extra))
        if name not in libraries.distributions:
            libraries.distributions[name] = distribution
            _add_files(libraries, Path(str(distribution.locate_file(""))), _listed(distribution))
        for needed, extras in _needs(distribution, extra):
            if other := _named(needed):
                waiting += [(other, other_extra) for other_extra in ("", *extras)]
            else:
                libraries.missing.append(f"{name} needs {needed}, which is not installed")
    return libraries


def _needs(distribution: Distribution, extra: str) -> Iterator[tuple[str, set[str]]]:
    for line in distribution.requires or ():
        from packaging.requirements import Requirement  # pytest depends on it

        needed = Requirement(line)
        if not needed.marker or needed.marker.evaluate({"extra": extra}):
            yield needed.name, needed.extras


def _add_files(libraries: Installed, folder: Path, paths: list[str], package: str = "") -> None:
    """Other distributions share the folder of a namespace package, so only this one's parts of it are taken."""
    entries: dict[str, list[str]] = {}
    for path in paths:
        top, _, rest = path.partition("/")
        entries.setdefault(top, []).append(rest)
    for top, inside in entries.items():
        entry = folder / top
        name = top.partition(".")[0]
        if name in ("", "__pycache__", *_GRADERS_MODULES) or top.endswith(".pth") or not entry.exists():
            continue
        if top.endswith(".dist-info"):
            libraries.metadata.append(str(entry))
        elif top.removeprefix(name) in all_suffixes():
            libraries.modules.setdefault(package + name, str(entry))
        elif not (top.isidentifier() and entry.is_dir()):
            libraries.files.append(str(entry))
        elif (entry / "__init__.py").exists():
            libraries.modules.setdefault(package + name, str(entry / "__init__.py"))
        else:
            libraries.modules.setdefault(package + name, str(entry))
            _add_files(libraries, entry, inside, f"{package}{name}.")

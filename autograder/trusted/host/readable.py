"""Which files a worker may read, and a root folder that holds only those."""

import os
import shutil
import stat
import sys
from pathlib import Path

from .installed import Installed

_NOT_LIBRARY = ("site-packages", "dist-packages", "test", "idlelib")


def readable(allowed: Installed) -> list[str]:
    """The standard library and the allowed libraries. Never all of site-packages: a course may lie there."""
    library = Path(os.__file__).parent
    entries = library.iterdir() if library.is_dir() else [library]  # in a browser it is a zip
    paths = [entry for entry in entries if not entry.name.startswith(("config-", *_NOT_LIBRARY))]
    paths += [Path(entry) for entry in sys.path if entry.endswith(("lib-dynload", "DLLs"))]
    paths.append(Path("/usr/share/zoneinfo"))
    paths += map(Path, (*allowed.metadata, *allowed.files))
    for name, origin in allowed.modules.items():
        if not os.path.isfile(origin):
            continue
        file = Path(origin)
        if file.stem == "__init__":
            paths += [file.parent, file.parent.with_name(f"{name}.libs")]
        else:
            paths.append(file)
    # A link to a folder above, such as `/`, would open everything below that folder.
    return sorted({str(path) for path in paths if path.exists() and not _leads_up(path)})


def _leads_up(path: Path) -> bool:
    return path.is_symlink() and path.parent.resolve().is_relative_to(path.resolve())


def build_jail(root: Path, paths: list[str]) -> None:
    """Put `paths` under `root`, so that a process whose root is `root` finds them where it expects."""
    mask = os.umask(0o022)
    try:
        for path in map(Path, paths):
            inside = root / path.relative_to("/")
            inside.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(
                    path,
                    inside,
                    ignore=lambda folder, names: [name for name in names if _leads_up(Path(folder, name))],
                    copy_function=_link_or_copy,
                    dirs_exist_ok=True,
                    ignore_dangling_symlinks=True,
                )
            else:
                _link_or_copy(str(path), str(inside))
        # Tests pass paths such as tmp_path, which must mean the same inside and outside.
        itself = root / root.relative_to("/")
        itself.parent.mkdir(parents=True, exist_ok=True)
        itself.symlink_to("/")
        for folder, _, _ in os.walk(root):
            os.chmod(folder, 0o755)
    finally:
        os.umask(mask)


def _link_or_copy(source: str, target: str) -> None:
    """A hard link where that is safe and possible, since it costs nothing; otherwise a copy."""
    if os.path.exists(target):
        return
    try:
        mode = os.stat(source).st_mode
        if mode & stat.S_IROTH and not mode & (stat.S_IWGRP | stat.S_IWOTH):
            os.link(os.path.realpath(source), target)
            return
    except OSError:
        pass
    shutil.copyfile(source, target)

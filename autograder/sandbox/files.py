"""Which files a worker may read, and a root folder that holds only those."""

import os
import shutil
import stat
import sys
from pathlib import Path

_NOT_LIBRARY = ("site-packages", "dist-packages", "test", "idlelib")


def readable(allowed: dict[str, str]) -> list[str]:
    """The standard library and the allowed packages. Never all of site-packages: a course may lie there."""
    library = Path(os.__file__).parent
    paths = [entry for entry in library.iterdir() if not entry.name.startswith(("config-", *_NOT_LIBRARY))]
    paths += [Path(entry) for entry in sys.path if entry.endswith("lib-dynload")]
    paths.append(Path("/usr/share/zoneinfo"))
    for name, origin in allowed.items():
        file = Path(origin)
        paths += [file.parent, file.parent.with_name(f"{name}.libs")] if file.stem == "__init__" else [file]
    return sorted({str(path) for path in paths if path.exists()})


def build_jail(root: Path, paths: list[str]) -> None:
    """Put `paths` under `root`, so that a process whose root is `root` finds them where it expects."""
    mask = os.umask(0o022)
    try:
        for path in map(Path, paths):
            inside = root / path.relative_to("/")
            inside.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(
                    path, inside, copy_function=_share, dirs_exist_ok=True, ignore_dangling_symlinks=True
                )
            else:
                _share(str(path), str(inside))
        # Tests pass paths such as tmp_path, which must mean the same inside and outside.
        itself = root / root.relative_to("/")
        itself.parent.mkdir(parents=True, exist_ok=True)
        itself.symlink_to("/")
        for folder, _, _ in os.walk(root):
            os.chmod(folder, 0o755)
    finally:
        os.umask(mask)


def _share(source: str, target: str) -> None:
    """A hard link where that is safe and possible, since it costs nothing; otherwise a copy."""
    if os.path.exists(target):
        return
    try:
        if os.stat(source).st_mode & 0o026 == 0o004:
            os.link(os.path.realpath(source), target)
            return
    except OSError:
        pass
    shutil.copyfile(source, target)


def size(folder: Path, most: int) -> int:
    """The bytes that `folder` takes, counted until they pass `most`."""
    total, waiting = 0, [str(folder)]
    while waiting and total <= most:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    details = entry.stat(follow_symlinks=False)
                    total += max(details.st_size, 2**14)
                    if stat.S_ISDIR(details.st_mode):
                        waiting.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # made unreadable or too deep to measure
            return most + 1
    return total


def empty(folder: Path) -> None:
    """Clear out a folder that a worker has used, however deep or closed it made it."""
    folder.mkdir(parents=True, exist_ok=True)
    waiting, moved = [folder], 0
    while waiting:
        current = waiting.pop()
        for entry in list(os.scandir(current)):
            if entry.is_dir(follow_symlinks=False):
                # Each folder moves to the top, so no path grows past the system's limit.
                os.chmod(entry.path, 0o700)
                moved += 1
                waiting.append(Path(entry.path).rename(folder.with_name(f"{folder.name}.{moved}")))
            else:
                os.unlink(entry.path)
        if current != folder:
            current.rmdir()

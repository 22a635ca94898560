"""Measure and clear the folder that a worker may write in, whatever it has done there."""

import os
import shutil
import stat
import tempfile
from pathlib import Path

MAX_SCRATCH_MB = 64


def is_full(folder: Path) -> bool:
    """Whether the disk has less room than the student's code is promised."""
    free, promised = shutil.disk_usage(folder).free, MAX_SCRATCH_MB * 2**20
    return free < promised and free + size(folder, promised) < promised


def cannot_write(folder: Path) -> bool:
    """A quota or a lack of inodes does not show in the free space, so try it."""
    try:
        with tempfile.TemporaryFile(dir=folder.parent) as file:
            file.write(bytes(max(1, MAX_SCRATCH_MB * 2**20 - size(folder, MAX_SCRATCH_MB * 2**20))))
    except OSError:
        return True
    return False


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
    """Clear out a folder that a worker has used, even if it made subfolders very deep or unreadable."""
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

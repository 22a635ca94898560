"""Measure and clear the folder that a worker may write in, whatever it has done there."""

import os
import shutil
import stat
import tempfile
from pathlib import Path

MAX_SCRATCH_MB = 64
_PROMISED_BYTES = MAX_SCRATCH_MB * 2**20
_LEAST_FILE_BYTES = 2**14  # each file counts as at least this, which limits their number


def is_full(folder: Path) -> bool:
    """Whether the disk has less room than the student's code is promised."""
    free = shutil.disk_usage(folder).free
    return free < _PROMISED_BYTES and free + size(folder, _PROMISED_BYTES) < _PROMISED_BYTES


def cannot_write(folder: Path) -> bool:
    """A quota or a lack of inodes does not show in the free space, so try it."""
    try:
        with tempfile.TemporaryFile(dir=folder.parent) as file:
            file.write(bytes(max(1, _PROMISED_BYTES - size(folder, _PROMISED_BYTES))))
    except OSError:
        return True
    return False


def size(folder: Path, most: int) -> int:
    """The bytes that `folder` takes, counted until they pass `most`."""
    total = 0
    waiting = [str(folder)]
    while waiting and total <= most:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    details = entry.stat(follow_symlinks=False)
                    total += max(details.st_size, _LEAST_FILE_BYTES)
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
    waiting = [folder]
    moved = 0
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

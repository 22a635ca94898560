"""Where the outside corpora that the references are checked on are kept. Run it to download them."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "assignments"))

from coursekit.lab import fetch  # noqa: E402
from coursekit.lab.sources import CHECKSUMS  # noqa: E402


def folder():
    """$TOKENGRADE_DATA, or `shared/data` beside the checkout if it is there, or `.cache/data` inside it."""
    beside = ROOT.parent / "shared" / "data"
    return Path(
        os.environ.get("TOKENGRADE_DATA") or (beside if beside.is_dir() else ROOT / ".cache" / "data")
    )


if __name__ == "__main__":
    for name in CHECKSUMS:
        if not (folder() / name).exists():
            fetch.download(name, folder())
    print(folder())

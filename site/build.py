"""The playground, which `autograder site` adds to this course's site.

No page holds code that solves an exercise. The references make vocabularies, traces and tables here, and in the
browser a published library applies the vocabularies.
"""

import json
from pathlib import Path

from bpe_traces import traces
from lab_texts import lab_texts
from ngram_tables import tables
from splitters import TOPICS, splitters

HERE = Path(__file__).parent


def _page(name: str, data: object, **values: str) -> dict[str, str | bytes]:
    """Each of `values` replaces its name in the page. A handout that the page links to gets a link back."""
    source = HERE / "playground"
    text = (source / f"{name}.md").read_text(encoding="utf-8")
    values["LOADING"] = (source / "loading.html").read_text(encoding="utf-8")
    for placeholder, value in values.items():
        text = text.replace(placeholder, value)
    return {
        f"playground/{name}.md": text,
        f"playground/{name}.js": (source / f"{name}.js").read_bytes(),
        f"playground/{name}.json": json.dumps(data, separators=(",", ":"), allow_nan=False),
        "playground/shared.js": (source / "shared.js").read_bytes(),
        "playground/playground.css": (source / "playground.css").read_bytes(),
    }


def build(weeks: dict[str, str]) -> dict[str, str | bytes]:
    """`weeks` gives the folder of each week on the site, by its package. Only those packages can be imported."""
    files: dict[str, str | bytes] = {**lab_texts()}
    if ways_to_split := splitters(weeks):
        library = HERE / "vendor/tokenizers"
        links = [
            f"[{topic}](../{weeks[package]}/README.md)"
            for package, topic in TOPICS.items()
            if package in weeks
        ]
        files |= _page("split", ways_to_split, HANDOUTS=", ".join(links))
        # Not every file host knows that .mjs is JavaScript.
        files["playground/tokenizers/tokenizers.min.js"] = (library / "tokenizers.min.mjs").read_bytes()
        files["playground/tokenizers/LICENSE.txt"] = (library / "LICENSE").read_bytes()
    if "bpe" in weeks:
        files |= _page("training", traces(), WEEK=weeks["bpe"])
    if "ngram" in weeks:
        files |= _page("next-word", tables(), WEEK=weeks["ngram"])
    return files

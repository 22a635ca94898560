"""The texts and vocabularies of the labs. A text that cannot be had is replaced by the course's own."""

import json
from pathlib import Path
from xml.etree import ElementTree

from .. import corpus
from . import fetch

MAX_OWN_MB = 5
LANGUAGES = {
    "eng": "English", "deu_1996": "German", "spa": "Spanish", "vie": "Vietnamese", "rus": "Russian", "arb": "Arabic",
    "hin": "Hindi", "tha": "Thai", "amh": "Amharic", "cmn_hans": "Chinese", "jpn": "Japanese", "kor": "Korean",
}  # fmt: skip
replaced: set[str] = set()  # what the course's or the student's own text has stood in for
_own = ""


def use_own_text(path: str | Path | None) -> None:
    """Let this file stand in for `story()` and `wikitext()`."""
    global _own
    _own = ""
    if path:
        if not (file := Path(path).expanduser()).is_file():
            raise fetch.Unavailable(f"There is no file {file}.")
        if file.stat().st_size > MAX_OWN_MB * 2**20:
            raise fetch.Unavailable(f"{file} is larger than {MAX_OWN_MB} MB. Take a part of it.")
        content = file.read_bytes()
        try:
            text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeError:
            text = content.decode("cp1252", "replace")
        if len(text.split()) < 500 or "\0" in text:
            raise fetch.Unavailable(f"{file} should be plain text of at least 500 words.")
        _own = text.replace("\r\n", "\n").replace("\r", "\n")


def _fall_back(what: str, reason: Exception | None) -> None:
    if what not in replaced:
        print(
            f"Using the course's own text in place of {what}, because {reason}."
            if reason
            else f"Using your text in place of {what}."
        )
    replaced.add(what)


def story() -> str:
    """Edith Wharton's The Verdict, 20 KB."""
    try:
        if not _own:
            return fetch.text("the-verdict.txt")
        _fall_back("The Verdict", None)
    except fetch.Unavailable as reason:
        _fall_back("The Verdict", reason)
    return _own or corpus.prose()


def wikitext() -> tuple[str, str]:
    """A text to train on and one to test on, 1 MB each, a paragraph a line, with rare words as `<unk>`."""
    try:
        if not _own:
            return fetch.text("wikitext-2/valid.txt"), fetch.text("wikitext-2/test.txt")
        _fall_back("WikiText-2", None)
    except fetch.Unavailable as reason:
        _fall_back("WikiText-2", reason)
    words = [word for word in (_own or corpus.prose()).split() if word not in ("<s>", "</s>")]
    lines = [" ".join(words[start : start + 25]) for start in range(0, len(words), 25)]
    return "\n".join(line for index, line in enumerate(lines) if index % 5 < 4), "\n".join(lines[4::5])


def udhr_text(xml: str) -> str:
    lines = [
        (e.text or "").strip()
        for e in ElementTree.fromstring(xml).iter()
        if e.tag.endswith(("}title", "}para"))
    ]
    return "".join(f"{line}\n" for line in lines if line)


def languages() -> dict[str, str]:
    """One text in twelve languages, by their English names: the Universal Declaration of Human Rights."""
    try:
        return {name: udhr_text(fetch.text(f"udhr/udhr_{code}.xml")) for code, name in LANGUAGES.items()}
    except fetch.Unavailable as reason:
        _fall_back("the UDHR", reason)
    return {name: corpus.passages()[name.lower()] for name in LANGUAGES.values()}


def _vocabulary(name: str) -> str:
    try:
        return fetch.vocabulary(name)
    except fetch.Unavailable as reason:
        print(f"Skipping the experiments with this vocabulary, because {reason}.")
        replaced.add(name)
        return ""


def gpt2_merges() -> str:
    """The text of GPT-2's merges.txt; empty if it cannot be had."""
    return _vocabulary("gpt2")


def bert_vocab() -> list[str]:
    """Uncased BERT's pieces in id order; empty if they cannot be had."""
    return _vocabulary("bert").split("\n")[:-1]


def t5_pieces() -> dict[str, float]:
    """T5's ordinary pieces with their scores, in id order from id 3; empty if they cannot be had."""
    text = _vocabulary("t5")
    return dict(json.loads(text)["model"]["vocab"][3:32000]) if text else {}

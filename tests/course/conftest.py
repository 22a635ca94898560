"""The references, and the outside data that they are checked on."""

import hashlib
from pathlib import Path

import corpora
import pytest
from coursekit.lab.data import LANGUAGES, udhr_text
from support import unavailable

from autograder.testing.access import import_as


@pytest.fixture(scope="session")
def solution():
    """solution("week03_bpe", "bpe") is that week's reference package."""
    return lambda week, package: import_as(
        f"_reference_{package}", corpora.ROOT / "solutions" / week, package
    )


@pytest.fixture(scope="session")
def data():
    """data("wikitext-2/valid.txt") is that file's text."""

    def read(name):
        file = corpora.folder() / name
        if not file.exists():
            unavailable(f"{name} is not here: `make data` downloads it")
        content = file.read_bytes()
        assert hashlib.sha256(content).hexdigest() == corpora.CHECKSUMS[name]
        return content.decode("utf-8")

    return read


@pytest.fixture(scope="session")
def verdict(data):
    return data("the-verdict.txt")


@pytest.fixture(scope="session")
def udhr(data):
    """The twelve texts by language code, such as "eng" and "cmn_hans"."""
    return {code: udhr_text(data(f"udhr/udhr_{code}.xml")) for code in LANGUAGES}


@pytest.fixture(scope="session")
def published():
    """published(model, file, sha256) is the path of a file from huggingface.co."""

    def fetch(model, name, checksum):
        from huggingface_hub import hf_hub_download

        try:
            file = Path(hf_hub_download(model, name))
        except Exception as error:
            unavailable(f"{name} of {model} could not be downloaded: {type(error).__name__}")
        assert hashlib.sha256(file.read_bytes()).hexdigest() == checksum
        return file

    return fetch

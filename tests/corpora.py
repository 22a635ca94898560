"""Find, or download, the outside corpora that the references are checked on. Run it to download them."""

import os
from pathlib import Path

import pooch

ROOT = Path(__file__).parents[1]
_GITHUB = "https://raw.githubusercontent.com"
_WIKITEXT = "pytorch/examples/77f55b912142e11fcfdf5b530231fb9c52f181e8/word_language_model/data"
SOURCES = {
    "the-verdict.txt": "rasbt/LLMs-from-scratch/28c65cdfbc3338e2e040016eea4b7fdf556e4d57/ch02/01_main-chapter-code",
    "wikitext-2": _WIKITEXT,
    "udhr": "eric-muller/udhr/f93dd614154c47fc4b85ec03d8d6f1abe97869ef/data",
}
CHECKSUMS = {
    "the-verdict.txt": "b41e41a68f0398a3154ae69e2e4c0e2694e17fe0d66730536837f1b01935b31f",
    "wikitext-2/test.txt": "d790b833ef8cf03a90db7bf1271b7520b83c45ce07ba3c1a9699df81e239eca0",
    "wikitext-2/valid.txt": "f0737ed31fc1329026e95cb8b98e19c2a182c39c240ab909dc31abf2f8af58e8",
    "udhr/udhr_amh.xml": "9469226a0a83e8677242bd5d93b0f35ad60fb46fbbda38dc9b3e443b227cc0ec",
    "udhr/udhr_arb.xml": "a04e769170f8acaf9afe84b723e0a9865950cca9ec35e47b08da831a7e86dcec",
    "udhr/udhr_cmn_hans.xml": "82cbd3f69d82920cd12b283072bb61484aa8001eb97a9fadc7926c903a2bdcf8",
    "udhr/udhr_deu_1996.xml": "c9cdfc09db8e9dac2f6571a51a87178c6d8bce80f0db888ca23fdf002179a917",
    "udhr/udhr_eng.xml": "df73275821449df4db2b164e59bda812c834d80cacc8792a6f41d6fc331ce204",
    "udhr/udhr_hin.xml": "281c094420709de0166af8e25be8193f5e3b8a4d0649a77ba51e8d6ed16f1438",
    "udhr/udhr_jpn.xml": "6baad6c56d629abed7c824ffe0d9f6ad168838ccdd348d0053bc9d51431c7ecb",
    "udhr/udhr_kor.xml": "1d2da9c033c6a662da4726e93e72b791a6a00a3d718361513aa40fb0b85795df",
    "udhr/udhr_rus.xml": "4d91ee6b21c4f2fd26bae1a62b6f2922b2a33335b1559ccfaea29bdaf2ec2972",
    "udhr/udhr_spa.xml": "64d56ed9fe6c5a40183319f5139be106f2f78a097e39d7652f5c59973e25fc04",
    "udhr/udhr_tha.xml": "4794405502643a3f60568df3d7e841465650c374d02ad3af9fde952e984200b1",
    "udhr/udhr_vie.xml": "ec4f9826b59a2aa29cd5562bb17b624657a51bb7275ebf44470129fbe09e6e5f",
}


def folder():
    """$TOKENGRADE_DATA, or `shared/data` beside the checkout if it is there, or `.cache/data` inside it."""
    beside = ROOT.parent / "shared" / "data"
    return Path(
        os.environ.get("TOKENGRADE_DATA") or (beside if beside.is_dir() else ROOT / ".cache" / "data")
    )


def download():
    for name, checksum in CHECKSUMS.items():
        file = folder() / name
        if not file.exists():
            url = f"{_GITHUB}/{SOURCES[name.split('/')[0]]}/{name}"
            pooch.retrieve(url, checksum, fname=file.name, path=file.parent)


if __name__ == "__main__":
    download()

"""Where the outside texts and vocabularies come from, and their SHA-256 checksums.

WikiText-2 is Wikipedia text collected by Merity et al. The Verdict is by Edith Wharton (1908). The Universal
Declaration of Human Rights is the United Nations'. The word list is Martin Porter's, and the merges Stanford CS336's.
"""

GITHUB = "https://raw.githubusercontent.com"
# The folder that holds each, as repository, commit and path.
SOURCES = {
    "the-verdict.txt": "rasbt/LLMs-from-scratch/28c65cdfbc3338e2e040016eea4b7fdf556e4d57/ch02/01_main-chapter-code",
    "wikitext-2": "pytorch/examples/77f55b912142e11fcfdf5b530231fb9c52f181e8/word_language_model/data/wikitext-2",
    "udhr": "eric-muller/udhr/f93dd614154c47fc4b85ec03d8d6f1abe97869ef/data/udhr",
    "porter": "snowballstem/snowball-data/ba91f32bb9c5c25634eaa36e9dadb869f519ebd9/porter",
    "cs336": "stanford-cs336/assignment1-basics/25a8a49f6460c83a30416d42348f2ef11d1dd185/tests/fixtures",
}
CHECKSUMS = {
    "porter/output.txt": "6b91a82e05fb70a829af2fcc757599d2db3eccf9f3255343199817efbb4618a1",
    "porter/voc.txt": "fe09ef577f1c8e4872b79a4f6995e62d782bbdbcda03f65a5ddd3e07b8b0044f",
    "cs336/corpus.en": "617f603a49eeb8a20de9d922d11a5d70e1d362327b9e91718bea2cdcdf9816ff",
    "cs336/train-bpe-reference-merges.txt": "f74582742501ca5edd5be2b66adb83d7ae2b8d6363fd276771792e70de1428ed",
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
# name: the model at huggingface.co, its file, and the checksum
VOCABULARIES = {
    "gpt2": (
        "openai-community/gpt2",
        "merges.txt",
        "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5",
    ),
    "bert": (
        "google-bert/bert-base-uncased",
        "vocab.txt",
        "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    ),
    "t5": (
        "google-t5/t5-small",
        "tokenizer.json",
        "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
    ),
}

"""This course's site in a real browser. What the playground shows must equal what the references give."""

import hashlib
import json
import random
import shutil
import string

import pytest
from browser import LAPTOP, PHONE, accessibility_problems, open_page, scrolls_sideways
from playwright.sync_api import expect
from support import ROOT, snapshot

from autograder.staff.authoring.references import run_with_references
from autograder.staff.authoring.site.hook import added_files
from autograder.trusted.course import find_course

pytestmark = pytest.mark.slow

COURSE = find_course(ROOT)
PLAYGROUND = ["playground/split.html", "playground/training.html", "playground/next-word.html"]
PIECES = [
    *("the", "The", "children", "walking", "I'll", "ing", "aaaa", "1,234", "é", "e\u0301", "İ", "ΟΔΟΣ", "≠"),
    *("你", "𠀀", "한", "مرحبا", "👍🏽", "👩\u200d🔬", "$&", "##s"),
    *("</w>", "<unk>", "[UNK]", "<b>", "__proto__", "constructor"),
    *"    \n\t\x00\x1c\x85\xa0\u2028\u3000\ufeff\ufffd\u200b",
]
TEXTS = [
    "",
    " \n ",
    "The children were walking unhappily.",
    "مرحبا بالعالم, and back",
    "Well done 👍🏽 👩‍🔬",
    "<script>document.title = 1</script><img src=x onerror=alert(1)>",
    "a" * 100 + " " + "a" * 101,
    *("".join(random.Random(seed).choices(PIECES, k=25)) for seed in range(25)),
]
SPLITS = """
import bpe, byte_bpe, splitters, vocab, wordpiece
from coursekit.corpus import prose
counts = bpe.count_words(prose())
merges, pieces = bpe.train(counts, 400), wordpiece.train(splitters.wordpiece_counts(), 10_000)
start = len(pieces) - sum(len(p.removeprefix("##")) > 1 for p in pieces[5:])
# To learn all of these again would double the time of the test.
byte_merges = [tuple(map(byte_bpe.from_printable, pair)) for pair in given["byte_merges"]]
assert byte_merges[:20] == byte_bpe.train(prose(), 20)
words, answer = vocab.Vocab(vocab.build_vocab(prose().split())), []
for count in given["counts"]:
    by_bpe = bpe.BPETokenizer("".join(counts) + splitters.KEYBOARD, merges[:count])
    by_pieces = wordpiece.WordPieceTokenizer(pieces[: start + count])
    by_bytes = byte_bpe.ByteBPETokenizer(byte_merges[:count])
    for text in given["texts"]:
        ids = {
            "bpe": by_bpe.encode(text),
            "wordpiece": by_pieces.encode(text)[1:-1],
            "byte_bpe": by_bytes.encode(text),
            "words": words.encode(text.split()),
            "characters": list(map(ord, text)),
            "bytes": list(text.encode()),
        }
        tokens = {
            "bpe": by_bpe.tokenize(text),
            "wordpiece": by_pieces.tokenize(text),
            "words": words.decode(ids["words"]),
        }
        answer.append([count, text, ids, tokens])
"""
ROUNDS = """
import bpe, bpe_traces
answer = {}
for name, text in bpe_traces.TEXTS.items():
    counts = bpe.count_words(text)
    merges = bpe.train(counts, 1000)
    rounds = [{tuple(bpe.segment(w, merges[:n])): c for w, c in counts.items()} for n in range(len(merges) + 1)]
    answer[name] = merges, [[list(words.items()), sorted(bpe.count_pairs(words).items())] for words in rounds]
"""
PREDICTIONS = """
import ngram, ngram_tables
training, held_out = ngram_tables.corpus()
answer = []
for kind, n, arguments, history in given:
    model = getattr(ngram, kind)(training, n, *arguments)
    counted = ngram.MLE(training, n)
    probabilities = dict(zip(model.vocab, model.distribution(history.split()).tolist()))
    unseen = sum(p for word, p in probabilities.items() if not counted.prob(word, history.split()))
    answer.append([probabilities, unseen, model.perplexity(held_out)])
"""
READ_SPLITS = """([text, count]) => {
    for (const [id, value] of [["merges", count], ["text", text]]) document.getElementById(id).value = value;
    document.getElementById("text").dispatchEvent(new Event("input"));
    const texts = (section, what) => [...section.querySelectorAll(what)].map((each) => each.textContent);
    const read = (section) => [texts(section, "bdi"), texts(section, "small").map(Number), texts(section, "b")[0]];
    return Object.fromEntries([...document.querySelectorAll("#splits section")].map((s) => [s.id.slice(3), read(s)]));
}"""
READ_ROUND = """() => {
    const texts = (parent, what) => [...parent.querySelectorAll(what)].map((each) => each.textContent);
    const words = [...document.querySelectorAll("#words tr")].map((row) => [texts(row, "bdi"), +texts(row, "td")[0]]);
    return [words, texts(document, "#pairs button"), texts(document, "#learned li")];
}"""


def from_references(program, given=None):
    weeks = [COURSE.week(package) for package in ("vocab", "bpe", "wordpiece", "ngram", "byte_bpe")]
    program = f"sys.path.append({str(ROOT / 'site')!r})\n{program}"
    return run_with_references(weeks, program, given, what="The test's program", seconds=300)


@pytest.fixture(scope="module")
def address(host, real_site):
    shutil.copytree(real_site.folder, host[0])
    return host[1]


def visit(page, url):
    page.goto(url)
    page.wait_for_selector("#waiting", state="detached")
    return page


@pytest.fixture
def page(browser):
    with open_page(browser) as opened:
        yield opened


def test_any_text_is_split_as_the_references_split_it(page, address, host):
    stored = {each["id"]: each for each in json.loads((host[0] / "playground/split.json").read_bytes())}
    given = {"texts": TEXTS, "counts": [0, 37, 400], "byte_merges": stored["byte_bpe"]["merges"]}
    visit(page, address + PLAYGROUND[0])
    for count, text, ids, tokens in from_references(SPLITS, given):
        shown = page.evaluate(READ_SPLITS, [text, count])
        assert {name: found[1] for name, found in shown.items()} == ids, (count, text)
        assert {name: shown[name][0] for name in tokens} == tokens, (count, text)
        assert all(found[2].startswith(f"{len(ids[name])} token") for name, found in shown.items())


def test_typed_text_stays_text_and_the_slider_works_by_keyboard(page, address):
    visit(page, address + PLAYGROUND[0]).fill("#text", text := "<script>alert(1)</script>👍مرحبا")
    assert "".join(page.locator("#by-characters bdi").all_inner_texts()) == text
    assert page.locator("#splits script").count() == 0
    page.fill("#text", "the " * 1000)
    assert page.inner_text("#by-bpe .count").startswith("1,000 tokens")
    assert "the first 500 are shown" in page.inner_text("#by-bpe .count")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.input_value("#text").startswith("The children")
    page.fill("#text", "the 👍")
    assert page.locator("#by-byte_bpe bdi").all_inner_texts()[-5:] == ["␣", "0xF0", "0x9F", "0x91", "0x8D"]
    page.press("#merges", "Home")
    assert page.locator("#by-bpe bdi").all_inner_texts() == ["t", "h", "e", "</w>", "<unk>", "</w>"]


def test_each_round_of_training_equals_the_reference(page, address):
    visit(page, address + PLAYGROUND[1])
    for name, (merges, rounds) in from_references(ROUNDS).items():
        page.select_option("#corpus", name)
        page.focus("#next")
        for number, (words, pairs) in enumerate(rounds):
            buttons = [f"{left} + {right} {count}" for (left, right), count in pairs]
            assert page.evaluate(READ_ROUND) == [words, buttons, list(map(" + ".join, merges[:number]))]
            page.keyboard.press("Enter")
        assert "No pair is left" in page.inner_text("#said")


def test_a_guess_of_the_next_merge_is_answered_with_the_reason(page, address):
    visit(page, address + PLAYGROUND[1])
    for pair, answer in [
        ("t + a", "No. t + a occurs 8 times, and another pair occurs more often."),
        ("l + k", "No. l + k has the highest count, but so has a smaller pair."),
        ("a + l", "Yes. a + l occurred 16 times and became al. 2 pairs had that count"),
    ]:
        page.press(f"#pairs button:has-text('{pair}')", "Enter")
        assert page.inner_text("#said").startswith(answer)
    assert page.locator("#pairs button:focus").count() == 1
    page.click("#back")
    assert page.inner_text("#round-shown").startswith("0 of")


def test_the_next_word_has_the_probabilities_of_the_reference(page, address):
    cases = [
        ("Add-k", "Home", "AddK", 2, [0.0001], "there is"),
        ("Add-k", "End", "AddK", 3, [1], "the zebra"),
        ("Interpolation", "End", "Interpolated", 3, [0.9], "it was"),
        ("Kneser-Ney", "Home", "KneserNey", 3, [0.1], ""),
        ("Kneser-Ney", "End", "KneserNey", 3, [1], "zebra was"),
        ("No smoothing", None, "MLE", 2, [], "in the"),
        ("No smoothing", None, "MLE", 3, [], "the zebra"),
    ]
    visit(page, address + PLAYGROUND[2])
    answers = from_references(PREDICTIONS, [case[2:] for case in cases])
    for (title, key, _, n, _, history), (expected, unseen, perplexity) in zip(cases, answers, strict=True):
        page.select_option("#history", f"{history} …" if history else "(no word yet)")
        page.select_option("#order", str(n))
        page.select_option("#method", title)
        if key:
            page.press("#amount", key)
        words = page.locator("#words th").all_inner_texts()[:-1]
        texts = [*page.locator(".measure").all_inner_texts(), page.inner_text("#unseen")]
        wanted = [*(expected.pop(word) for word in words), sum(expected.values()), unseen]
        assert [float(text.strip().rstrip("%")) / 100 for text in texts] == pytest.approx(wanted, rel=0.006)
        assert page.inner_text("#perplexity") == (f"{perplexity:,.0f}" if key else "infinite")


def test_an_unknown_token_shows_its_text_and_no_key_is_unknown(page, address):
    visit(page, address + PLAYGROUND[0]).fill("#text", "the 你 x👍y!")
    lost = {
        name: page.locator(f"#by-{name} .replaces").all_inner_texts()
        for name in ("bpe", "wordpiece", "words")
    }
    assert lost == {"bpe": ["你", "👍"], "wordpiece": ["你", "x👍y"], "words": ["你", "x👍y!"]}
    counts = page.locator("#splits .count b").all_inner_texts()
    assert page.locator("#summary dd").all_inner_texts() == counts and len(counts) == 6
    page.fill("#text", " ".join(key * 2 for key in string.printable))
    assert "unknown" not in page.inner_text("#by-bpe .count") + page.inner_text("#by-wordpiece .count")


def test_a_double_click_answers_one_round(page, address):
    visit(page, address + PLAYGROUND[1]).dblclick("#pairs button:has-text('a + l')")
    assert page.inner_text("#round-shown").startswith("1 of")
    assert page.inner_text("#said").startswith("Yes. a + l")


def test_a_verdict_is_in_sight_on_a_phone(browser, address):
    with open_page(browser, PHONE) as page:
        visit(page, address + PLAYGROUND[1]).select_option("#corpus", "Spanish verbs")
        last = page.locator("#pairs button").last
        last.evaluate("button => button.scrollIntoView({block: 'start', behavior: 'instant'})")
        last.click()
        expect(page.locator("#said.wrong")).to_be_in_viewport(ratio=0.99)
        assert (
            page.locator("#said").bounding_box()["y"]
            >= page.locator(".mobile-header").bounding_box()["height"] - 1
        )


@pytest.mark.parametrize(
    "path, choose, slider",
    [
        (PLAYGROUND[0], lambda page: page.fill("#text", "my own text"), "#merges"),
        (PLAYGROUND[1], lambda page: page.select_option("#corpus", "Spanish verbs"), "#round"),
        (PLAYGROUND[2], lambda page: page.select_option("#method", "Kneser-Ney"), "#amount"),
    ],
)
def test_back_finds_the_playground_as_it_was_left(page, address, path, choose, slider):
    fresh = visit(page, address + path).inner_text(".playground")
    choose(page)
    page.fill(slider, "1")
    left = page.inner_text(".playground")
    page.goto(address)
    page.go_back()
    page.wait_for_selector("#waiting", state="detached")
    assert page.inner_text(".playground") == left != fresh


@pytest.mark.parametrize("missing", ["split.json", "tokenizers.min.js"])
def test_the_playground_says_when_a_file_does_not_load(browser, address, missing):
    with browser.new_page() as page:
        page.route(f"**/{missing}", lambda route: route.fulfill(status=404))
        page.goto(address + PLAYGROUND[0])
        expect(page.locator("#waiting")).to_contain_text("could not load its data")


def test_a_handout_links_to_its_exercises_its_lab_and_the_playground(page, address):
    page.goto(f"{address}week03_bpe/handout.html")
    links = page.locator("article a").evaluate_all("all => all.map(link => link.getAttribute('href'))")
    wanted = {f"work.html#{exercise.id}" for exercise in COURSE.week("bpe").exercises}
    wanted |= {"work.html#lab", "lab.ipynb", "../playground/split.html", "../playground/training.html"}
    assert wanted <= set(links) and "../playground/next-word.html" not in links


def test_symbols_stay_on_one_line_on_a_phone(browser, address):
    with open_page(browser, PHONE) as page:
        page.goto(f"{address}week03_bpe/handout.html")
        lines = page.locator("article code:has(.pre + .pre)").evaluate_all(
            """all => all.filter(code => code.textContent.length < 20)
                .map(code => new Set([...code.children].map(word => word.getBoundingClientRect().top)).size)"""
        )
        assert len(lines) > 10 and set(lines) == {1}


@pytest.mark.parametrize(
    "query, first, word",
    [
        ("what is perplexity", "week05_ngram/handout.html", "perplexity"),
        ("id of perplexity", "", "perplexity"),
        ("When is the deadline?", "index.html", "due"),
    ],
)
def test_the_search_finds_only_pages_that_answer(page, address, host, query, first, word):
    page.goto(f"{address}search.html?q={query}")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    found = [link.get_attribute("href").partition("#")[0] for link in page.locator("ul.search a").all()]
    assert found[0].startswith(first)
    assert all(word in (host[0] / path).read_text().lower() for path in found)


def test_each_handout_loads_under_500_kb_and_nothing_from_another_host(browser, address):
    for week in COURSE.week_names():
        with open_page(browser) as page:
            loaded = []
            page.on("response", lambda response, loaded=loaded: loaded.append(response))
            page.goto(f"{address}{week}/handout.html")
            page.evaluate("document.fonts.ready")
            has_font = any(response.url.endswith("math.woff2") for response in loaded)
            assert has_font == (page.locator("math").count() > 0)
            assert all(response.ok and response.url.startswith(address) for response in loaded)
            assert 50_000 < sum(int(response.headers["content-length"]) for response in loaded) < 500_000


def check_page(page, url):
    visit(page, url).locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert accessibility_problems(page) == [] and not scrolls_sideways(page), url
    # The theme would let this box scroll, with no sign that it does.
    assert page.locator(".content").evaluate("box => box.scrollWidth <= box.clientWidth"), url


@pytest.mark.parametrize("viewport, scheme", [(LAPTOP, "light"), (PHONE, "dark")])
@pytest.mark.parametrize("path", PLAYGROUND)
def test_the_playground_fits_and_passes_axe(browser, address, path, viewport, scheme):
    with open_page(browser, viewport, color_scheme=scheme) as page:
        check_page(page, address + path)


@pytest.mark.parametrize("viewport, scheme", [(LAPTOP, "dark"), (PHONE, "light")])
def test_every_page_fits_and_passes_axe(browser, address, host, viewport, scheme):
    # The work pages are not in the theme, and `test_work_page` checks them.
    with open_page(browser, viewport, color_scheme=scheme) as page:
        for path in sorted(set(host[0].rglob("*.html")) - set(host[0].glob("*/work.html"))):
            check_page(page, address + path.relative_to(host[0]).as_posix())


def test_the_library_is_unchanged_and_the_search_brings_no_stemmer(address, host):
    files = snapshot(host[0])
    digest = hashlib.sha256(files["playground/tokenizers/tokenizers.min.js"]).hexdigest()
    assert digest in (ROOT / "site/vendor/tokenizers/README.md").read_text()
    # Sphinx's English search would bring a stemmer, which is an exercise of the course.
    code = [line for line in files["_static/language_data.js"].splitlines() if b"const stopwords" not in line]
    assert not [path for path in files if "stemmer" in path] and len(b"\n".join(code)) < 1000


@pytest.mark.parametrize(
    "packages, pages, splitters",
    [
        (["regex_tokenizer"], ["split"], ["words", "characters", "bytes"]),
        (["bpe"], ["split", "training"], ["bpe", "words", "characters", "bytes"]),
        (["stemming"], [], []),
    ],
)
def test_the_playground_has_only_the_weeks_on_the_site_whatever_their_folders(
    tmp_path, packages, pages, splitters
):
    for shared in ("site", "assignments/coursekit"):
        shutil.copytree(ROOT / shared, tmp_path / shared)
    shutil.copy(ROOT / "assignments/course.yaml", tmp_path / "assignments")
    for package in packages:
        week = COURSE.week(package)
        for folder in (week.public, week.private):
            shutil.copytree(folder, tmp_path / folder.parent.name / "unit12")
    course = find_course(tmp_path)
    files = added_files(course, course.weeks())
    assert [path for path in files if path.endswith(".md")] == [f"playground/{page}.md" for page in pages]
    found = json.loads(files.get("playground/split.json", "[]"))
    assert [each["id"] for each in found] == splitters
    assert all(each.get("week") == "unit12" for each in found if "vocab" in each)
    assert "training" not in pages or b"(../unit12/README.md)" in files["playground/training.md"]

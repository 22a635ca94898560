import byte_bpe_oracle as oracle
from byte_bpe import parse_merges
from coursekit.byte_bpe_cases import merge_lists, pairs
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import expect, expect_error, live, spoil


def lines_of(merges):
    return [f"{oracle.printable(left)} {oracle.printable(right)}" for left, right in merges]


def test_any_version_line_is_a_header():
    """A first line that starts with #version is skipped whatever follows, and a file may hold no merge."""
    for header in ["#version", "#version: 1.0 - trained at home", "#versions 2"]:
        expect(parse_merges(f"{header}\nĊ Ċ\n"), [(b"\n", b"\n")])
        expect(parse_merges(header), [])
    expect(parse_merges(text=""), [])
    expect(parse_merges("\n\r\n"), [])


def test_other_lines_may_start_with_a_hash():
    """A line that starts with # is a merge, unless it is the first and starts with #version."""
    expect(parse_merges("# #\n## Ġ\n"), pairs("#+#|##+ "))
    merges = pairs("#+v|#v+e|#ve+r|#ver+s|#vers+i|#versi+o|#versio+n|#version+ ")
    expect(parse_merges("\n".join(["#version: 0.2", *lines_of(merges)])), merges)
    expect(parse_merges("\n".join(lines_of(merges))), merges)


def test_a_bad_line_anywhere_is_an_error():
    """A line is two symbols of printable characters. Any other, first or last, is a ValueError."""
    expect(parse_merges("x Ġ"), pairs("x+ "))
    for text in ["x", "x y z", "x y\nxy", "x y 7\ny z\n", "x y\n# a comment\n", "x y\n#\n", "x 你", "你 x"]:
        expect_error(ValueError, lambda text=text: parse_merges(text))


def test_every_byte_may_be_a_symbol():
    """A symbol may be any bytes, valid UTF-8 or not, and a long file keeps its order."""
    expect(parse_merges("#version\nÃ ©\nâ Ģ\n"), [(b"\xc3", b"\xa9"), (b"\xe2", b"\x80")])
    merges = [(bytes([byte]), bytes([(byte * 7 + 3) % 256])) for byte in range(255, -1, -1)]
    text = "\n".join(["#version: 0.2", *lines_of(merges), ""])
    spoil(live(parse_merges, text))
    expect(parse_merges(text), merges)


@given(
    merge_lists("a# \né"), st.sampled_from(["\n", "\r\n", "\n\n", "\r\n\r\n"]), st.booleans(), st.booleans()
)
def test_any_file(merges, ending, header, last_ending):
    """A file gives back its merges, with or without a header, blank lines and a last line ending."""
    text = ending.join(["#version: 0.2"] * header + lines_of(merges)) + ending * last_ending
    expect(parse_merges(text), merges)

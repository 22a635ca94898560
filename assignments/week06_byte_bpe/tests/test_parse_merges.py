from byte_bpe import parse_merges

from autograder.testing import expect, expect_error


def test_worked_example():
    """Each line after the header is a merge, in order, with its printable characters turned into bytes."""
    expect(parse_merges("#version: 0.2\nĠ t\nh e\nĠt he\n"), [(b" ", b"t"), (b"h", b"e"), (b" t", b"he")])


def test_only_a_header_is_skipped():
    """A file may have no header, and a merge may start with #."""
    expect(parse_merges("Ġ a\n# #\n"), [(b" ", b"a"), (b"#", b"#")])


def test_line_endings_and_blank_lines():
    """Lines end in LF or CRLF, the last may have no ending, and blank lines are skipped."""
    expect(parse_merges("#version: 0.2\r\nĠ a\r\n\r\n\nb c"), [(b" ", b"a"), (b"b", b"c")])


def test_a_line_needs_two_symbols():
    """A line of two symbols is a merge, and one with more or fewer is a ValueError."""
    expect(parse_merges("#version\nĠ a\n"), [(b" ", b"a")])
    expect_error(ValueError, lambda: parse_merges("#version\nab\n"))
    expect_error(ValueError, lambda: parse_merges("#version\na b c\n"))

"""GPT-2's visible characters for bytes, and its file of merges."""

from .pieces import Pair

THEMSELVES = [*range(33, 127), *range(161, 173), *range(174, 256)]
OTHERS = [byte for byte in range(256) if byte not in THEMSELVES]
CHARACTERS = {byte: chr(byte) for byte in THEMSELVES} | {
    byte: chr(256 + index) for index, byte in enumerate(OTHERS)
}
BYTES = {character: byte for byte, character in CHARACTERS.items()}


def to_printable(data: bytes) -> str:
    """Write each byte as one visible character."""
    return "".join(CHARACTERS[byte] for byte in data)


def from_printable(text: str) -> bytes:
    """Reverse `to_printable`."""
    for character in text:
        if character not in BYTES:
            raise ValueError(f"{character!r} stands for no byte")
    return bytes(BYTES[character] for character in text)


def parse_merges(text: str) -> list[Pair]:
    """Return the merges of a `merges.txt`, in order."""
    merges: list[Pair] = []
    for index, line in enumerate(text.replace("\r\n", "\n").split("\n")):
        if not line or (index == 0 and line.startswith("#version")):
            continue
        symbols = line.split(" ")
        if len(symbols) != 2:
            raise ValueError(f"line {index + 1} does not have exactly two symbols")
        merges.append((from_printable(symbols[0]), from_printable(symbols[1])))
    return merges

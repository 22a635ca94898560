"""What a week's stub and right solutions say about code that students may share without copying."""

from collections.abc import Iterable

from .fingerprints import Files, Statement, public_names, statements


class Baseline:
    def __init__(
        self, stub: Files, reference: Files, variants: Iterable[Files] = (), old_stubs: Iterable[Files] = ()
    ) -> None:
        """`old_stubs` were released before `stub`. Students may still have their code, so it is left out too."""
        self._required = public_names(stub) or public_names(reference)
        # The stub's constants and helpers are unused until a student writes the code that needs them.
        self._in_stub: set[int] = set()
        for files in (stub, *old_stubs):
            for statement in statements(files, self._required, unused=True):
                self._in_stub |= statement.hashes
        self.reference = reference
        in_reference = self.hashes(reference)
        self.size = len(in_reference)  # of a whole solution
        self.expected = in_reference.union(*map(self.hashes, variants))

    def statements(self, files: Files) -> list[Statement]:
        """The statements that the student wrote, without the hashes that the stub has too."""
        written = []
        for statement in statements(files, self._required):
            if hashes := statement.hashes - self._in_stub:
                written.append(statement._replace(hashes=hashes))
        return written

    def hashes(self, files: Files) -> frozenset[int]:
        return frozenset().union(*(statement.hashes for statement in self.statements(files)))

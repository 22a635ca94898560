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
        self._given: set[int] = set()
        for files in (stub, *old_stubs):
            for each in statements(files, self._required, unused=True):
                self._given |= each.hashes
        self.reference = reference
        own = self.hashes(reference)
        self.size = len(own)  # of a whole solution
        self.expected = own.union(*map(self.hashes, variants))

    def statements(self, files: Files) -> list[Statement]:
        """The statements that the student wrote, without the hashes that the stub has too."""
        found = statements(files, self._required)
        return [each._replace(hashes=own) for each in found if (own := each.hashes - self._given)]

    def hashes(self, files: Files) -> frozenset[int]:
        return frozenset().union(*(each.hashes for each in self.statements(files)))

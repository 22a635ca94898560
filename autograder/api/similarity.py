"""Find similar submissions, and compare two of them. `docs/reference/api.md` describes these functions."""

from autograder.staff.workflows.similarity import compare, similar, stored_pairs

__all__ = ["compare", "similar", "stored_pairs"]

"""Start, measure and stop workers, and make their code look like an ordinary package to the tests."""

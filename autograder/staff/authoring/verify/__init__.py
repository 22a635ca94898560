"""Check that a week grades fairly."""

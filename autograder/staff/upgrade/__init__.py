"""Import what versions 0.1 and 0.2 stored into the term's record. Nothing outside this package knows their formats."""

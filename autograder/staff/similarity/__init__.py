"""Find submissions that are more alike than independent work would be. No student code runs here."""

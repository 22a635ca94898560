"""Questions on a student's own code, whose answers come from running it."""

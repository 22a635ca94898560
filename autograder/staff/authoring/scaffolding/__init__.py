"""Start a course, a week, an exercise or a term."""

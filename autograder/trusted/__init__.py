"""The grading engine. Students get it too, for `check`. It never runs in the same process as a student's code."""

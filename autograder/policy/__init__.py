"""The instructor's own files (due dates, roster, marks, overrides), applied on top of what the tests earned."""

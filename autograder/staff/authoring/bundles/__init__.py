"""Pack a week for Gradescope or nbgrader."""

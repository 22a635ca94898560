"""Run a week's tests on submissions; score, diagnose and store the results."""

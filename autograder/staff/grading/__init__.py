"""Run a week's tests on submissions; score, diagnose and store the results."""

from .parsing import parse_one_at_a_time

parse_one_at_a_time()

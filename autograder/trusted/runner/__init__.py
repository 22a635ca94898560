"""Run one week's tests on one submission. The result is evidence, with no points and no English."""

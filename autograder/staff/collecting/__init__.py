"""Fetch students' repositories with git."""

"""Bring the changes of the installed course into a lecturer's copy of it."""

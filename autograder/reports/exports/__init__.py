"""Grades as other systems take them in. One module for each."""

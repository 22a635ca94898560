"""The record of a term: who handed in what and when, what the tests found, and what the staff decided."""

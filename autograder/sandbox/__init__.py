"""UNTRUSTED: all that is loaded into the process that runs a student's code. It imports nothing else of ours."""

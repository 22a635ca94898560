"""The kernel's guards around a worker. This package imports nothing else of ours."""

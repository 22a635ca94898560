"""The documented names of the Python API that are not in `autograder` itself. Only staff have them."""

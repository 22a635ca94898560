"""The workflows as functions. They return models, print nothing, and raise the errors of `autograder.errors`."""

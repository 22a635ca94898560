"""The error that commands show as one message, with exit status 2."""


class InputError(Exception):
    """Bad usage or input. The text names the cause and, where there is one, the remedy."""

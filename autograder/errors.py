"""The errors that the API raises, and that commands show as one message."""


class TokengradeError(Exception):
    """The base of the errors that the API raises."""


class InputError(TokengradeError):
    """Bad usage or input. The text names the cause and, where there is one, the remedy. Exit status 2."""


class GraderError(TokengradeError):
    """A fault of ours or of the machine, and not of anyone's input. Exit status 1."""


class LeakError(TokengradeError):
    """Files for students failed a check: they hold a secret, or an unsound week. Exit status 1."""


def refuse_newer(file: object, stored_format: int, latest_format: int) -> None:
    """Stop if the `format` of a stored file is later than the latest that this version reads."""
    if stored_format > latest_format:
        raise InputError(f"{file} has format {stored_format}, and needs a newer Tokengrade.")

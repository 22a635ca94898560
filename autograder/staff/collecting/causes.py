"""Tell from git's messages why it failed, and whether another attempt may succeed."""

import re

from autograder.trusted.intake.tree import Unreadable


class Temporary(Unreadable):
    """A failure that may be over in a moment."""


_MAX_SEARCHED, _MAX_QUOTED = 2000, 300  # characters of a line
_STATUS = r"(?:returned error:|HTTP|http_code =) "
# The first match counts. The order matters, because git ends most failures with the same general words.
_CAUSES = (
    (
        rf"{_STATUS}429|rate limit|too many requests",
        Temporary,
        "the server's rate limit was reached",
    ),
    (rf"{_STATUS}5\d\d|internal server error", Temporary, "the server had an error"),
    (
        r"host identification has changed|host key for .* has changed",
        Unreadable,
        "the server's SSH host key has changed",
    ),
    (
        r"host key verification failed",
        Unreadable,
        "the server's SSH host key is unknown, so connect to it once with `ssh` and check the key",
    ),
    (
        r"certificate (?:problem|verif|subject)|SSL: no alternative certificate",
        Unreadable,
        "the server's certificate is not trusted",
    ),
    (
        rf"{_STATUS}40[13]|authentication failed|could not read (?:username|password)"
        r"|permission denied \(|access denied|url base from redirection",
        Unreadable,
        "access was refused, so the repository is private or this computer has no access to it",
    ),
    (
        rf"{_STATUS}4(?:04|10)|repository +not found|project .* could not be found",
        Unreadable,
        "the repository was not found, or the server hides it from this account",
    ),
    (r"(?:not appear to be|is this|not) a git repository", Unreadable, "no repository was found there"),
    (r"dubious ownership", Unreadable, "git refuses the repository because another user owns it"),
    (r"no space left|quota exceeded", Unreadable, "the disk is full"),
    (r"corrupt|bad (?:tree )?object", Unreadable, "the repository is damaged"),
    (r"name or service not known|nodename nor servname", Unreadable, "the server's name is not known"),
    # curl has the same words for a wrong name and for a name server that is down.
    (
        r"could not resolve|unable to look up|failure in name resolution",
        Temporary,
        "the server's name could not be looked up",
    ),
    (
        rf"{_STATUS}408|timed out|timeout was reached|operation too slow",
        Temporary,
        "the connection timed out",
    ),
    (
        r"connection refused|(?:failed to|couldn't|could not|unable to) connect|no route to host|is unreachable",
        Temporary,
        "the server is not reachable",
    ),
    (
        r"connection (?:was )?(?:reset|closed)|closed by remote host|(?:kex|ssh)_exchange_identification"
        r"|empty reply|early EOF|unexpected disconnect|hung up|broken pipe|transfer closed|(?:recv|send) failure"
        r"|RPC failed; curl|not closed cleanly|non-properly terminated|SSL_ERROR_SYSCALL|unexpected eof"
        r"|bytes of (?:body|length header)",
        Temporary,
        "the connection was lost",
    ),
)


def without_password(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def failure(errors: str) -> Unreadable:
    """The cause in plain words, with the line of git's that shows it."""
    lines = [line for line in errors.splitlines() if line.strip() and not line.startswith("warning")]
    for pattern, kind, cause in _CAUSES:
        for line in lines:
            # git quotes the address, and the words in a repository's name say nothing about the cause.
            if re.search(pattern, re.sub(r"(?<!\w)'[^']*'", "", line[:_MAX_SEARCHED]), re.IGNORECASE):
                return kind(f"{cause} (git: {_quoted(line)})")
    return Unreadable(
        f"the repository cannot be fetched (git: {_quoted(lines[0]) if lines else 'no message'})"
    )


def _quoted(line: str) -> str:
    words = without_password(line).removeprefix("fatal: ").strip()[:_MAX_QUOTED]
    return "".join(char for char in words if char.isprintable())

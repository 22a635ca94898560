"""The English for how a student's examples were judged. It tells of the reference, so it waits for the week's end."""

from autograder.display import clip, visible
from autograder.trusted.results.evidence import JudgedExample, Review

_INVALID = {
    "slip": "It does not count. {}",
    "differs": "It is not valid. By the handout's rules the answer is {}.",
    "raises": "It is not valid. By the handout's rules this call raises {}.",
    "unspecified": "It is not valid. The handout's rules do not settle what this call does.",
    "object": "It is not valid. The call gives an object, and only plain data can be compared.",
    "no-answer": "It is not valid. A right solution cannot answer it within the limits of time and memory.",
}


def _verdict(example: JudgedExample) -> str:
    if example.verdict != "valid":
        return _INVALID[example.verdict].format(clip(example.detail, 400))
    return f"It is valid, and catches {', '.join(example.catches) or 'none of the chosen mistakes'}."


def review_lines(review: Review) -> list[str]:
    lines = [
        f"Line {example.place.line}, `{example.place.source}`: {_verdict(example)}"
        for example in review.examples
    ]
    total = f"Mistakes caught: {len(review.caught)} of {len(review.caught) + len(review.missed)}."
    if review.missed:
        total += f" No valid example catches {', '.join(review.missed)}."
    return [*map(visible, lines), total]

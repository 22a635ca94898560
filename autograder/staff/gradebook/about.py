"""What a gradebook knows of its week."""

from dataclasses import dataclass, field

from autograder.trusted.course import Exercise

from .sources import Sources


@dataclass
class About:
    name: str
    title: str
    max_score: float
    exercises: tuple[Exercise, ...]
    weeks: dict[str, str]  # all weeks of the course, with their packages
    sources: Sources
    questions: dict[str, float] = field(default_factory=dict)  # the written ones, with their points
    whole_class: bool = True  # False while there have only been runs with --one
    from_repositories: bool = False  # whether it takes the work that `collect` fetches

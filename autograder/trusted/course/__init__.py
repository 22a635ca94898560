"""Read and validate a course's manifests into frozen models."""

from .find import Course, bundled_root, find_course
from .models import Exercise, Week

__all__ = ["Course", "Exercise", "Week", "bundled_root", "find_course"]

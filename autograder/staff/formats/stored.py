"""Read one of our own JSON files."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from autograder.errors import InputError, refuse_newer

M = TypeVar("M", bound=BaseModel)


class Damaged(InputError):
    pass


def read_json(file: Path, model: type[M]) -> M:
    try:
        data = json.loads(file.read_bytes())
        refuse_newer(file, data["format"], model.model_fields["format"].default)
        return model.model_validate(data)
    except (ValueError, LookupError, TypeError):
        raise Damaged(f"{file} is damaged, or is not Tokengrade's. Move it away, and grade again.") from None

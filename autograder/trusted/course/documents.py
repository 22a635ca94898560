"""Read a YAML file into a model, or say which key on which line is wrong, and why."""

import difflib
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from autograder.errors import InputError
from autograder.files import decode

T = TypeVar("T")
MAX_BYTES = 2**20


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Gives scalars as text for pydantic to convert. YAML's own rules would read `010` as 8 and `1.10` as 1.1."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True)


def read_yaml(path: Path, kind: type[T], empty: Any = None) -> T:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of 1 MB")
        loader = _Loader(decode(path.read_bytes()))
        tree = loader.get_single_node()
        _refuse_repeats(path, tree, set())
        data = loader.construct_document(tree) if tree else None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: its text encoding cannot be recognised; save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    adapter = TypeAdapter(kind)
    try:
        return adapter.validate_python(({} if empty is None else empty) if data is None else data)
    except ValidationError as error:
        problems = error.errors()
        # A list whose only item is bad also counts as empty, which would mislead.
        problems = [p for p in problems if p["type"] != "too_short"] or problems
        raise InputError("\n".join(_describe(path, tree, adapter, p) for p in problems[:5])) from None


def _refuse_repeats(path: Path, node: Any, seen: set[int]) -> None:
    if not isinstance(node, yaml.CollectionNode) or id(node) in seen:
        return
    seen.add(id(node))
    keys = set()
    for item in node.value:
        if isinstance(node, yaml.MappingNode):
            key, item = item
            if str(key.value) in keys:
                raise InputError(f"{path}, line {key.start_mark.line + 1}: {key.value}: given twice")
            keys.add(str(key.value))
        _refuse_repeats(path, item, seen)


def _describe(path: Path, node: Any, adapter: TypeAdapter[Any], problem: Any) -> str:
    line = 1
    for step in problem["loc"]:
        if isinstance(node, yaml.MappingNode):
            key, node = next(((k, v) for k, v in node.value if k.value == step), (node, None))
            line = key.start_mark.line + 1
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line + 1
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"]).lstrip(
        "."
    )
    cause = (
        problem["msg"]
        .removeprefix("Value error, ")
        .replace("Input should", "should")
        .replace("tuple", "list")
    )
    if problem["type"] == "extra_forbidden":
        schema = adapter.json_schema()
        known = [
            key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())
        ]
        near = difflib.get_close_matches(str(problem["loc"][-1]).lower(), known, 1)
        cause = "unknown key" + (f"; did you mean {near[0]}?" if near else "")
    elif problem["type"] in ("int_parsing", "float_parsing"):
        cause = f"should be a {'whole ' * (problem['type'] == 'int_parsing')}number, not {problem['input'][:60]!r}"
    elif problem["type"] == "missing":
        cause = "this key is required"
    elif problem["type"] == "model_type":
        cause = "should be a mapping of keys to values"
    elif problem["type"] == "too_short":
        cause = "should not be empty"
    elif isinstance(problem["input"], str | int | float) and problem["type"] != "value_error":
        cause += f", not {str(problem['input'])[:60]!r}"
    return f"{path}, line {line}: {where + ': ' if where else ''}{cause}"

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
_MOST_PROBLEMS = 5  # in one message
_LONGEST_VALUE = 60  # characters, in a message


class _TextLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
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
        loader = _TextLoader(decode(path.read_bytes()))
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
    if data is None:
        data = {} if empty is None else empty
    adapter = TypeAdapter(kind)
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        problems = error.errors()
        # A list whose only item is bad also counts as empty, which would mislead.
        problems = [problem for problem in problems if problem["type"] != "too_short"] or problems
        raise InputError(
            "\n".join(_describe(path, tree, adapter, problem) for problem in problems[:_MOST_PROBLEMS])
        ) from None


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


def _line_of(node: Any, location: tuple[int | str, ...]) -> int:
    """The line of the key or item that `location` leads to. For a missing key, it is the line of its mapping."""
    line = 1
    for step in location:
        if isinstance(node, yaml.MappingNode):
            key, node = next(((key, value) for key, value in node.value if key.value == step), (node, None))
            line = key.start_mark.line + 1
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line + 1
    return line


def _unknown_key(adapter: TypeAdapter[Any], name: str) -> str:
    schema = adapter.json_schema()
    known = [
        key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())
    ]
    near = difflib.get_close_matches(name.lower(), known, 1)
    return f"unknown key; did you mean {near[0]}?" if near else "unknown key"


def _cause(adapter: TypeAdapter[Any], problem: Any) -> str:
    value = problem["input"]
    match problem["type"]:
        case "extra_forbidden":
            return _unknown_key(adapter, str(problem["loc"][-1]))
        case "int_parsing":
            return f"should be a whole number, not {value[:_LONGEST_VALUE]!r}"
        case "float_parsing":
            return f"should be a number, not {value[:_LONGEST_VALUE]!r}"
        case "missing":
            return "this key is required"
        case "model_type":
            return "should be a mapping of keys to values"
        case "too_short":
            return "should not be empty"
    cause: str = problem["msg"].removeprefix("Value error, ")
    cause = cause.replace("Input should", "should").replace("tuple", "list")
    if isinstance(value, str | int | float) and problem["type"] != "value_error":
        cause += f", not {str(value)[:_LONGEST_VALUE]!r}"
    return cause


def _describe(path: Path, tree: Any, adapter: TypeAdapter[Any], problem: Any) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"])
    parts = [f"{path}, line {_line_of(tree, problem['loc'])}"]
    if keys := "".join(steps).lstrip("."):
        parts.append(keys)
    return ": ".join([*parts, _cause(adapter, problem)])

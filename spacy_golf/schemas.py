"""Checking what users write against a schema."""

from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError

Schema = TypeVar("Schema", bound=BaseModel)


def read_yaml(path: Path, schema: type[Schema], *, only_strings: bool = False) -> Schema:
    loader = yaml.BaseLoader if only_strings else yaml.SafeLoader
    try:
        content = yaml.load(path.read_bytes(), Loader=loader)
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML or JSON: {error}") from None
    if not isinstance(content, dict):
        raise ValueError(f"{path}: expected the keys {', '.join(schema.model_fields)}.")
    try:
        return schema.model_validate(content)
    except ValidationError as error:
        raise ValueError(f"{path}: {describe(error)}.") from None


def describe(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))

"""JSON objects, one a line, checked against a schema."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..schemas import Schema, describe
from .documents import Dropped
from .files import read_lines


def read_objects(
    file: Path, encoding: str | None, schema: type[Schema]
) -> Iterator[tuple[str, Schema, dict[str, Any]] | Dropped]:
    """Each line's place, its checked fields, and the whole object."""
    for place, line in read_lines(file, encoding):
        try:
            whole = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield Dropped(place, "not JSON", f"{error}; each line must be one whole object")
            continue
        if not isinstance(whole, dict):
            yield Dropped(place, "not a JSON object")
            continue
        if "id" in whole:
            place = f"{place} (id {whole['id']})"
        try:
            checked = schema.model_validate(whole)
        except ValidationError as error:
            yield Dropped(place, "bad field", describe(error))
        else:
            yield place, checked, whole

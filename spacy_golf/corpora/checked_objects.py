"""JSON objects, one a line, checked against a schema."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..schemas import Schema, describe
from .documents import Dropped, ReadOptions
from .files import not_text, read_lines

_UNDECODED = re.compile("[\udc80-\udcff]")


def read_objects(
    file: Path, options: ReadOptions, schema: type[Schema]
) -> Iterator[tuple[str, Schema, dict[str, Any]] | Dropped]:
    """Each line's place, its checked fields, and the whole object."""
    errors = "surrogateescape" if options.skip_undecodable else "strict"
    too_long: list[Dropped] = []
    lines = read_lines(file, options.encoding, errors, too_long.append)
    for number, (place, line) in enumerate(lines):
        yield from too_long
        too_long.clear()
        if _UNDECODED.search(line):
            if number == 0:
                raise ValueError(f"{file} is {not_text(options.encoding)}")
            yield Dropped(place, "unreadable", not_text(options.encoding), line)
            continue
        try:
            whole = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield Dropped(place, "not JSON", f"{error}; each line must be one whole object", line)
            continue
        if not isinstance(whole, dict):
            yield Dropped(place, "not a JSON object", record=line)
            continue
        if "id" in whole:
            place = f"{place} (id {whole['id']})"
        try:
            checked = schema.model_validate(whole)
        except ValidationError as error:
            yield Dropped(place, "bad field", describe(error), line)
        else:
            yield place, checked, whole
    yield from too_long

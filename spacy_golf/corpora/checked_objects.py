"""For every format that is JSON: objects, one a line or in an array, checked against a schema."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from .. import limits
from ..schemas import Schema, describe
from .documents import Dropped, ReadOptions
from .files import kind_of, not_text, read_lines

_UNDECODED = re.compile("[\udc80-\udcff]")
# The first line of an array, or of an indented object.
_OPENS_A_WHOLE = re.compile(r'\s*(\[\s*([{"]|\]?\s*$)|\{\s*$)')
# Each after its place. A value comes with its JSON, for the error file.
Lines = Iterable[tuple[str, str]]
Values = Iterator[tuple[str, Any, str] | Dropped]


def read_objects(
    file: Path, options: ReadOptions, schema: type[Schema]
) -> Iterator[tuple[str, Schema, dict[str, Any]] | Dropped]:
    """Each object's place, its checked fields, and the whole of it."""
    for value in _values(file, options):
        if isinstance(value, Dropped):
            yield value
            continue
        place, whole, record = value
        if not isinstance(whole, dict):
            yield Dropped(place, "not a JSON object", record=record)
            continue
        if "id" in whole:
            place = f"{place} (id {whole['id']})"
        try:
            checked = schema.model_validate(whole)
        except ValidationError as error:
            yield Dropped(place, "bad field", describe(error), record)
        else:
            yield place, checked, whole


def _values(file: Path, options: ReadOptions) -> Values:
    errors = "surrogateescape" if options.skip_undecodable else "strict"
    too_long: list[Dropped] = []
    lines = read_lines(file, options.encoding, errors, too_long.append)
    for number, (place, line) in enumerate(lines):
        yield from too_long
        too_long.clear()
        if number == 0 and _UNDECODED.search(line):
            raise ValueError(f"{file} is {not_text(options.encoding)}")
        if number == 0 and _opens_a_whole(file, place, line, options):
            yield from _values_of_whole(file, chain([(place, line)], lines), options)
        else:
            yield _value_of_line(place, line, options)
    yield from too_long


def _opens_a_whole(file: Path, place: str, line: str, options: ReadOptions) -> bool:
    if _OPENS_A_WHOLE.match(line):
        return True
    return kind_of(file) == ".json" and isinstance(_value_of_line(place, line, options), Dropped)


def _value_of_line(place: str, line: str, options: ReadOptions) -> tuple[str, Any, str] | Dropped:
    if _UNDECODED.search(line):
        return Dropped(place, "unreadable", not_text(options.encoding), line)
    try:
        return place, json.loads(line), line
    except (ValueError, RecursionError) as error:
        return Dropped(place, "not JSON", f"{error}; each line must be one whole object", line)


def _values_of_whole(file: Path, lines: Lines, options: ReadOptions) -> Values:
    """Of JSON that pays no heed to lines. In an array, a string stands for a text."""
    places, texts, size = [], [], 0
    for place, line in lines:
        size += len(line)
        if size > limits.LINE_CHARACTERS:
            excess = limits.too_many("characters", limits.LINE_CHARACTERS)
            raise ValueError(f"{file} has {excess} JSONL, an object a line, has no limit.")
        if _UNDECODED.search(line):
            raise ValueError(f"{file} is {not_text(options.encoding)}")
        places.append(place)
        texts.append(line)
    text, decoder, end, number = "\n".join(texts).strip(), json.JSONDecoder(), 0, 0
    while end < len(text):
        try:
            value, end = decoder.raw_decode(text, end)
        except json.JSONDecodeError as error:
            raise ValueError(f"{places[error.lineno - 1]}: not JSON: {error.msg}.") from None
        except RecursionError:
            raise ValueError(f"{file} is nested too deeply.") from None
        for item in value if isinstance(value, list) else [value]:
            number += 1
            whole = {"text": item} if isinstance(item, str) else item
            yield f"{file}, item {number}", whole, json.dumps(item)
        while text[end : end + 1].isspace():
            end += 1

"""Config overrides, in the forms that `spacy train` takes."""

import json
import os
import shlex
from collections.abc import Sequence
from typing import Any

import typer

_VARIABLE = "SPACY_CONFIG_OVERRIDES"


def parse_config_overrides(words: Sequence[str]) -> dict[str, Any]:
    """`--a.b VALUE`, `--a.b=VALUE`, or `--a.b` for true. As in spaCy, the environment's win."""
    return _parse(words) | _parse(shlex.split(os.environ.get(_VARIABLE, "")))


def _parse(words: Sequence[str]) -> dict[str, Any]:
    overrides, left = {}, list(words)
    while left:
        word = left.pop(0)
        name, equals, value = word.removeprefix("--").partition("=")
        if not word.startswith("--") or "." not in name:
            raise typer.BadParameter(f"{word} is no option, nor an override such as --vars.epochs.")
        if equals:
            name = name.replace("-", "_")
        else:
            value = left.pop(0) if left and not left[0].startswith("--") else "true"
        try:
            overrides[name] = json.loads(value)
        except ValueError:
            overrides[name] = value
    return overrides

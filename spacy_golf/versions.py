"""The format version that everything stored by this package carries."""

import json
from pathlib import Path
from typing import Any

from .atomic import write_text

FORMAT_VERSION = 1
# Of a saved or shipped `golf_discourse`.
BUNDLE_VERSION = 2


def check_format_version(found: object, what: str, newest: int = FORMAT_VERSION) -> None:
    if not isinstance(found, int):
        raise ValueError(f"{what} has no format version: it is damaged or not spacy_golf's.")
    if found > newest:
        raise ValueError(
            f"{what} has format version {found}, and this spacy_golf reads up to "
            f"{newest}. Upgrade spacy_golf."
        )


def write_json(path: Path, content: dict[str, Any]) -> None:
    versioned = {"format_version": FORMAT_VERSION, **content}
    write_text(path, json.dumps(versioned, indent=2, ensure_ascii=False) + "\n")

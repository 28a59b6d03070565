"""What every converter makes: headings, paragraphs, items, code and tables, and then their text."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from ... import limits
from ..files import open_bytes

EXTRA = "documents"
MONOSPACED = re.compile(r"courier|consol|menlo|monaco|mono(?!type)|nimbusmon|cmtt|sftt", re.I)
Kind = Literal["paragraph", "heading", "item", "code", "row"]

_FORMS = {
    "paragraph": "{}",
    "heading": "# {}",
    "item": "- {}",
    "code": "```\n{}\n```",
    "row": "| {} |",
}
# The author's own signs must not open or close a fence, a table or a heading.
_FENCE = re.compile(r"^([ \t>]*)(?=```|~~~)", re.MULTILINE)
_ROW_OR_HEADING = re.compile(r"^(?=\||#+ )", re.MULTILINE)
# Soft hyphens, zero-width spaces and stray byte-order marks.
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\ufeff"))


class Block(NamedTuple):
    kind: Kind
    text: str


class Converted(NamedTuple):
    text: str
    lost: str = ""
    """Why a part of the file is missing from the text."""


def read_whole(path: Path, limit: int) -> bytes:
    with open_bytes(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"{path} has {limits.too_many('bytes', limit)}")
    return data


def to_text(blocks: Iterable[Block]) -> str:
    tidy = [block for block in map(_tidied, blocks) if block.text.strip()]
    parts = []
    for n, block in enumerate(tidy):
        if n:
            is_tight = tidy[n - 1].kind == block.kind and block.kind in ("item", "row")
            parts.append("\n" if is_tight else "\n\n")
        parts.append(_FORMS[block.kind].format(block.text))
    return "".join(parts)


def _tidied(block: Block) -> Block:
    text = block.text.translate(_INVISIBLE)
    if block.kind == "code":
        text = "\n".join(text.splitlines()).strip("\n")
    elif block.kind in ("heading", "row"):
        text = " ".join(text.split())
    else:
        lines = (" ".join(line.split()) for line in text.split("\n"))
        text = _ROW_OR_HEADING.sub(r"\\", "\n".join(filter(None, lines)))
    return Block(block.kind, _FENCE.sub(r"\1\\", text))

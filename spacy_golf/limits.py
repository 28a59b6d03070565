"""The largest input that is taken. docs/install.md states these."""

from collections.abc import Iterable

DOCUMENT_CHARACTERS = 1_000_000
# Room for the line that `predict` writes for the longest document.
LINE_CHARACTERS = 200_000_000
CELL_CHARACTERS = 20_000_000
WORKBOOK_BYTES = 500_000_000
PAIRS = 100_000
ARGUMENT_CHARACTERS = 50_000_000


def too_many(things: str, limit: int) -> str:
    return f"more than {limit:,} {things}, which is the limit. Split it."


def check_pairs(count: int, lengths: Iterable[int]) -> None:
    """Of one document, whose arguments may overlap and so outgrow its text."""
    if count > PAIRS:
        raise ValueError(f"The document has {too_many('pairs', PAIRS)}")
    if sum(lengths) > ARGUMENT_CHARACTERS:
        excess = too_many("characters in all its arguments", ARGUMENT_CHARACTERS)
        raise ValueError(f"The document has {excess}")

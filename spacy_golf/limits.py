"""The largest input that is taken. docs/install.md states these."""

from collections.abc import Iterable

DOCUMENT_CHARACTERS = 1_000_000
# Room for the line that `predict` writes for the longest document.
LINE_CHARACTERS = 200_000_000
CELL_CHARACTERS = 20_000_000
WORKBOOK_BYTES = 500_000_000
HTML_BYTES = 20_000_000
HTML_TAGS = 300_000
# A PDF or a Word document, pictures included.
DOCUMENT_FILE_BYTES = 200_000_000
DOCX_BYTES = 30_000_000
PDF_PAGES = 2000
DOCBIN_BYTES = 1_000_000_000
# Of a table that is held in memory, to be written back with its labels. The rows are Excel's.
SHEET_ROWS = 1_048_576
SHEET_CHARACTERS = 500_000_000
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

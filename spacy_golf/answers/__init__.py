"""What users ask of parsed Docs. Nothing here needs a model."""

from .chunking import chunks
from .profile import cohesion
from .selection import check_senses, select
from .splicing import cut, join
from .table import Row, columns, named_rows, rows

__all__ = [
    "Row",
    "check_senses",
    "chunks",
    "cohesion",
    "columns",
    "cut",
    "join",
    "named_rows",
    "rows",
    "select",
]

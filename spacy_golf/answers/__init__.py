"""What users ask of parsed Docs. Nothing here needs a model."""

from .selection import check_senses, select
from .table import Row, columns, named_rows, rows

__all__ = ["Row", "check_senses", "columns", "named_rows", "rows", "select"]

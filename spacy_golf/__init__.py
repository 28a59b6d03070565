"""Discourse relations for spaCy.

spaCy finds the component through an entry point. Importing this package is needed
only for the names below.
"""

from . import _moved  # noqa: F401
from .answers import chunks, cohesion, cut, join, rows, select
from .relations import Gold, Relation, add_relation
from .report.picture import render

__version__ = "0.1.0"
__all__ = [
    "Gold",
    "Relation",
    "add_relation",
    "chunks",
    "cohesion",
    "cut",
    "join",
    "render",
    "rows",
    "select",
]

"""Relations on Docs. Importing this package registers the extensions."""

from .extensions import add_relation, get_records, set_records
from .records import Gold, Ranges, Record, make_record
from .relation import Relation
from .spans import Argument, to_ranges

__all__ = [
    "Argument",
    "Gold",
    "Ranges",
    "Record",
    "Relation",
    "add_relation",
    "get_records",
    "make_record",
    "set_records",
    "to_ranges",
]

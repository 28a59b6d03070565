"""Names that have left their released modules. Each is imported only when it is asked for."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

_PACKAGE = "spacy_golf."
_NAMES = {
    "corpora.annotator.write_annotator": "writers.annotator",
    "corpora.delimited.write_delimited": "writers.delimited",
    "corpora.disrpt.fill_rels": "writers.disrpt",
    "corpora.disrpt.write_rels": "writers.disrpt",
    "corpora.documents.type_to_write": "writers.labelled",
    "corpora.jsonl.to_line": "writers.jsonl",
    "corpora.plain.read_spacy": "corpora.docbins",
    "corpora.table.write_table": "writers.table",
    "corpora.xlsx.write_xlsx": "writers.xlsx",
}


def moved_names(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module that names have left."""

    def find(name: str) -> Any:
        new = _NAMES.get(f"{module.removeprefix(_PACKAGE)}.{name}")
        if new is None:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(_PACKAGE + new), name)

    return find

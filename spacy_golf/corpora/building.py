"""From a reader's documents to Docs. Each row is kept or dropped with a reason."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from spacy.language import Language
from spacy.tokens import Doc

from .. import limits
from ..hierarchy import Hierarchy, Label, spelling_key
from ..hierarchy.senses import spell_connective
from ..relations import Gold, Record, make_record, set_records, to_ranges
from ..relations.records import spell_type
from .documents import Document, Dropped, Row
from .spelling import SenseSpelling

# DISRPT writes `none` for corpora that have no types, and the rest stand for an empty cell.
_UNTYPED = ("", "none", "untyped", "_", "-", "na", "n/a", "nan", "null")


class _DropError(Exception):
    """Its arguments are the reason and, optionally, a detail."""


@dataclass
class DocBuilder:
    nlp: Language
    on_drop: Callable[[Dropped], None]
    spelling: SenseSpelling = field(default_factory=SenseSpelling)
    hierarchy: Hierarchy | None = None
    """Keep only rows whose first sense it has."""
    paper: bool = False
    """Keep only implicit rows with a second-level sense."""
    strict: bool = True
    """Drop rows that are useless as gold, though a model could label them."""
    respelled: Counter[tuple[str, str]] = field(default_factory=Counter)

    def build_all(self, items: Iterable[Document | Dropped]) -> Iterator[tuple[Document, Doc]]:
        for item in items:
            doc = self.build(item)
            if doc is not None and isinstance(item, Document):
                yield item, doc

    def build(self, item: Document | Dropped) -> Doc | None:
        """None if the item is dropped, or all of its rows are."""
        if isinstance(item, Dropped):
            self.on_drop(item)
            return None
        try:
            doc = self._make_doc(item)
        except ValueError as error:
            # A corpus accounts for each row. A job's error file would repeat the record for each.
            places = [row.place for row in item.rows] if self.strict else []
            for place in places or [item.place]:
                self.on_drop(Dropped(place, "unusable text", str(error)))
            return None
        records = []
        for row in item.rows:
            try:
                records.append(self._record(doc, row))
            except _DropError as drop:
                self.on_drop(Dropped(row.place, *drop.args))
        set_records(doc, records)
        return doc if records or not item.rows else None

    def _make_doc(self, document: Document) -> Doc:
        if len(document.text) > limits.DOCUMENT_CHARACTERS:
            raise ValueError(limits.too_many("characters", limits.DOCUMENT_CHARACTERS))
        pieces = (piece for row in document.rows for piece in (*row.arg1, *row.arg2))
        # A range beyond the text is the fault of one row.
        lengths = (max(0, min(end, len(document.text)) - max(start, 0)) for start, end in pieces)
        limits.check_pairs(len(document.rows), lengths)
        if document.doc is not None:
            doc = Doc(self.nlp.vocab).from_bytes(document.doc)
        else:
            doc = self.nlp.make_doc(document.text)
        if document.sentence_starts:
            starts = set(document.sentence_starts)
            for token in doc:
                token.is_sent_start = token.i == 0 or token.idx in starts
        doc._.golf_meta = {"id": document.id, "genre": document.genre, "section": document.section}
        return doc

    def _record(self, doc: Doc, row: Row) -> Record:
        try:
            gold = self._gold(row)
        except _DropError:
            if self.strict:
                raise
            gold = None
        try:
            arg1, arg2 = to_ranges(doc, row.arg1, "arg1"), to_ranges(doc, row.arg2, "arg2")
            parts = row.connective_parts and to_ranges(doc, row.connective_parts, "the connective")
        except ValueError as error:
            raise _DropError("empty or out-of-range span", str(error)) from None
        if self.strict and (arg1 == arg2 or row.repeats_itself):
            raise _DropError("identical arguments")
        return make_record(arg1, arg2, connective_parts=parts, gold=gold)

    def _gold(self, row: Row) -> Gold | None:
        try:
            is_typed = spelling_key(row.type or "") not in _UNTYPED
            kind = spell_type(row.type) if row.type and is_typed else None
            labels = [label for label in map(self._spell, row.labels) if label]
        except ValueError as error:
            raise _DropError("bad label", str(error)) from None
        if kind == "Implicit" and [spelling_key(x.sense) for x in row.labels] == ["norel"]:
            raise _DropError("Implicit, but its sense is NoRel")
        if row.labels and not labels and kind is None:
            kind = _type_named(row.labels[0].sense)
        if self.paper and kind not in ("Implicit", None):
            raise _DropError("not Implicit")
        if self.paper and not labels:
            raise _DropError("no sense")
        if labels and not self._wanted(labels[0]):
            raise _DropError("sense outside the hierarchy", labels[0].sense)
        kept = tuple(dict.fromkeys(filter(self._wanted, labels)))
        return Gold(kept, kind) if kept or kind else None

    def _spell(self, label: Label) -> Label | None:
        sense = self.spelling.spell(label.sense)
        if sense is None:
            return None
        if sense != label.sense:
            self.respelled[label.sense, sense] += 1
        connective = spell_connective(label.connective or "")
        return Label(sense, None if connective in ("", "_", "none") else connective)

    def _wanted(self, label: Label) -> bool:
        deep_enough = "." in label.sense or not self.paper
        return deep_enough and (self.hierarchy is None or self.hierarchy.covers(label))


def _type_named(sense: str) -> str | None:
    """In a table with one label column, `EntRel` there is the row's type."""
    try:
        return spell_type(sense)
    except ValueError:
        return None

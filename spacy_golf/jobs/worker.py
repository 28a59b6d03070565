"""A pipeline with `predict`'s settings, which loses only the records that it can't label."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property

from spacy.language import Language
from spacy.tokens import Doc

from ..answers import check_senses, select
from ..corpora.building import DocBuilder
from ..corpora.documents import Document, Dropped
from ..relations import set_records
from ..writers.jsonl import to_line

Item = Document | Dropped
# Enough pairs to sort by length, few enough for the progress bar to move.
_CHARACTERS_PER_BATCH = 50_000
# A short text can come with many pairs.
_CHARACTERS_PER_PAIR = 20


@dataclass(frozen=True, kw_only=True)
class Predictor:
    model: str
    encoder: str | None
    gpu_id: int
    precision: str | None
    threshold: float | None
    scores: bool
    min_probability: float | None = None
    phrasal: bool = False
    senses: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    """If there are any, only relations of these senses and types are kept."""
    lang: str | None = None

    @cached_property
    def nlp(self) -> Language:
        from ..pipeline.loading import load_for_prediction

        nlp, component = load_for_prediction(
            self.model, self.encoder, self.gpu_id, self.precision, self.lang
        )
        settings = {
            "threshold": self.threshold,
            "min_probability": self.min_probability,
            "phrasal": self.phrasal or None,
        }
        for name, value in settings.items():
            if value is not None:
                setattr(component, name, value)
        # A fault of the model must stop the job, and not pass for a fault of each record.
        nlp("It rained. We left.")
        check_senses(self.senses, component.hierarchy.senses)
        return nlp

    def describe(self) -> str:
        """The same for the same output, on whatever device and from whatever folder."""
        from ..pipeline.loading import model_digest

        settings = replace(self, model=model_digest(self.model), encoder=None, gpu_id=-1)
        # Shards' receipts hold its digest, so the name stays and later settings show only if set.
        values = ((each, getattr(settings, each.name)) for each in fields(self))
        shown = (f"{each.name}={value!r}" for each, value in values if value != each.default)
        return f"Labeller({', '.join(shown)})"

    def docs(self, items: Iterable[Item]) -> Iterator[tuple[Document, Doc] | Dropped]:
        for batch in cut(items, _CHARACTERS_PER_BATCH):
            yield from self._label(batch)

    def lines(self, items: Iterable[Item]) -> Iterator[str | Dropped]:
        for batch in cut(items, _CHARACTERS_PER_BATCH):
            # Otherwise the vocabulary would keep every word of the stream.
            with self.nlp.memory_zone():
                lines = [
                    x if isinstance(x, Dropped) else self._line(*x) for x in self._label(batch)
                ]
            yield from lines

    def _selected(self, doc: Doc) -> Doc:
        if self.senses or self.types:
            kept = select(doc, sense=self.senses or None, type=self.types or None)
            set_records(doc, map(dict, kept))
        return doc

    def _label(self, batch: list[Item]) -> list[tuple[Document, Doc] | Dropped]:
        results: list[tuple[Document, Doc] | Dropped] = []
        for item in batch:
            dropped: list[Dropped] = []
            doc = DocBuilder(self.nlp, dropped.append, strict=False).build(item)
            results += [_with_record(each, item) for each in dropped]
            if doc is not None and isinstance(item, Document):
                results.append((item, doc))
        try:
            docs = self.nlp.pipe(x[1] for x in results if not isinstance(x, Dropped))
            labelled = map(self._selected, docs)
            return [x if isinstance(x, Dropped) else (x[0], next(labelled)) for x in results]
        except ValueError as error:
            if len(batch) == 1:
                return [_with_record(Dropped(batch[0].place, "unusable", str(error)), batch[0])]
        middle = len(batch) // 2
        return self._label(batch[:middle]) + self._label(batch[middle:])

    def _line(self, document: Document, doc: Doc) -> str:
        # ASCII escapes are safe in any terminal encoding and with any line splitter.
        return json.dumps(to_line(document, doc, scores=self.scores)) + "\n"


Labeller = Predictor  # Its released name.


def cut(items: Iterable[Item], characters: int, most: int = 1000) -> Iterator[list[Item]]:
    """Runs of at most so many characters and items, or one longer document."""
    run: list[Item] = []
    length = 0
    for item in items:
        added = _weight(item)
        if run and length + added > characters:
            yield run
            run, length = [], 0
        run.append(item)
        length += added
        if len(run) == most:
            yield run
            run, length = [], 0
    if run:
        yield run


def _weight(item: Item) -> int:
    if isinstance(item, Dropped):
        return len(item.record)
    return max(len(item.text), _CHARACTERS_PER_PAIR * len(item.rows))


def _with_record(dropped: Dropped, item: Item) -> Dropped:
    if isinstance(item, Dropped):
        return dropped
    return dropped._replace(record=json.dumps(item.extra or {"id": item.id, "text": item.text}))

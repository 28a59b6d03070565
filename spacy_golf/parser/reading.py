"""A Doc's way down and back: passages, states, links, and the labeller's outputs for them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import torch
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from spacy.util import minibatch
from thinc.api import Model

from ..encoder.batching import default_budget, scaled_to
from ..encoder.precision import Precision
from ..encoder.shim import get_shim
from ..encoder.torch_layer import Outputs, get_head
from ..finder.decoding import find_links
from ..finder.links import Link, Placed, Rows, fits, has_context, link_of, owner_of
from ..finder.network import Units
from ..finder.windows import Passage
from ..finder.words import Kind, Words, read_words
from ..relations import Record, Relation, make_record
from .model import encode, gather_pairs, passages_of
from .probability import Evidence

Tag = TypeVar("Tag")
_PAIRS_AT_ONCE = 32


class Candidate(NamedTuple):
    doc: int
    record: Record
    evidence: Evidence


@dataclass(frozen=True)
class Reader:
    """It yields a batch of passages at a time, so that memory does not grow with the text."""

    model: Model
    precision: Precision
    max_tokens: int | None

    @torch.no_grad()
    def find(
        self, docs: Iterable[Doc], threshold: float
    ) -> Iterator[tuple[list[Candidate], Outputs]]:
        passages = (
            (n, passage)
            for n, doc in enumerate(docs)
            for passage in passages_of(self.model, read_words(doc))
        )
        for owners, rows, units in self._encoded(passages):
            candidates, links = [], []
            finder = get_head(self.model.get_ref("finder")).eval()
            for n, link, exists, arguments in find_links(finder, rows, units, threshold):
                words = rows.passages[n].words
                if record := _record(words, link):
                    breaks = words.kinds[link.arg1[-1] : link.arg2[0]]
                    evidence = Evidence(exists, arguments, max(breaks, default=0) >= Kind.SENTENCE)
                    candidates.append(Candidate(owners[n], record, evidence))
                    links.append((n, link))
            if links:
                yield candidates, self._label(rows, units, links)

    @torch.no_grad()
    def label(self, relations: Sequence[Relation]) -> Iterator[tuple[list[int], Outputs]]:
        """For those of the relations that have a passage, by their numbers."""
        for wanted, rows, units in self._encoded(self._with_passages(relations)):
            links = [(n, link) for n, each in enumerate(wanted) for link in each.values()]
            yield [number for each in wanted for number in each], self._label(rows, units, links)

    def _with_passages(
        self, relations: Sequence[Relation]
    ) -> Iterator[tuple[dict[int, Link], Passage]]:
        by_doc = defaultdict(list)
        for number, relation in enumerate(relations):
            by_doc[id(relation.doc)].append(number)
        for numbers in by_doc.values():
            words = read_words(relations[numbers[0]].doc)
            links = {n: link_of(words, relations[n]) for n in numbers}
            kept = {n: x for n, x in links.items() if x and has_context(x, words)}
            passages = passages_of(self.model, words) if kept else []
            wanted: dict[int, dict[int, Link]] = defaultdict(dict)
            for number, link in kept.items():
                if fits(link, passages[owner := owner_of(link, passages)]):
                    wanted[owner][number] = link
            yield from ((each, passages[owner]) for owner, each in wanted.items())

    def _encoded(
        self, passages: Iterable[tuple[Tag, Passage]]
    ) -> Iterator[tuple[Sequence[Tag], Rows, Units]]:
        budget = self.max_tokens or default_budget(
            get_shim(self.model.get_ref("transformer")).device
        )
        for batch in minibatch_by_words(passages, 2 * budget, get_length=lambda x: len(x[1].ids)):
            tags, some = zip(*batch, strict=True)
            rows = Rows(some)
            yield tags, rows, rows.gather(encode(self.model, some, self.precision, self.max_tokens))

    def _label(self, rows: Rows, units: Units, links: Sequence[Placed]) -> Outputs:
        finder, head = (get_head(self.model.get_ref(name)).eval() for name in ("finder", "head"))
        device = units.states.device
        order = sorted(
            range(len(links)), key=lambda n: len(links[n][1].arg1) + len(links[n][1].arg2)
        )
        parts = [
            head(
                [gather_pairs(finder, rows, units, [links[n] for n in some])],
                torch.arange(len(some), device=device)[None],
                bf16=get_shim(self.model.get_ref("transformer")).bf16,
            )
            for some in minibatch(order, scaled_to(device, _PAIRS_AT_ONCE))
        ]
        back = torch.tensor(order, device=device).argsort()
        return {name: torch.cat([part[name] for part in parts])[back] for name in parts[0]}


def _record(words: Words, link: Link) -> Record | None:
    arg1, arg2, signal = map(words.ranges_of, (link.arg1, link.arg2, link.signal))
    if not (arg1 and arg2) or (link.signal and not signal):
        return None
    return make_record(arg1, arg2, source="suggester", connective_parts=signal)

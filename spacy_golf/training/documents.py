"""The reader for a parser: whole documents in, passages of them out, so that batches are mixed."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..labeller.targets import pair_of
from ..relations import Relation
from ..relations.docbin import gold_relations, read_docs, read_gold
from .excerpts import Excerpt
from .reader import Reader, pair_doc
from .roughening import hide_connectives, run_together, without_punctuation

# A connective tells so much that its pairs need less practice.
_SIGNALLED_SHARE = 1 / 3
_HIDDEN_SHARE = 0.25


@registry.readers("spacy_golf.Documents.v1")
def make_document_reader(
    path: Path | None,
    rounds: int = 1,
    words: int = 170,
    lone_pairs: float = 0.12,
    run_together: float = 0.1,
    unpunctuated: float = 0.1,
    hide_connectives: list[str] = [],  # noqa: B006
    seed: int = 0,
) -> Reader:
    """Read whole annotated documents from a `.spacy` file or folder, for `spacy_golf.GOLF.v2`.

    rounds: how often to give each text, cut and varied anew. spaCy's epochs would repeat it as is.
    words: the size of an excerpt.
    lone_pairs: the share of relations that are also given without their context.
    run_together: the share of implicitly related sentences that are joined into one.
    unpunctuated: the share of excerpts that lose their punctuation and capitals.
    hide_connectives: senses whose connectives between sentences are sometimes taken out.
    """
    if rounds < 1 or words < 4:
        raise ValueError("`rounds` must be at least 1, and `words` at least 4.")
    if not all(0 <= share <= 1 for share in (lone_pairs, run_together, unpunctuated)):
        raise ValueError("`lone_pairs`, `run_together` and `unpunctuated` are shares, from 0 to 1.")
    return _Documents(
        path, rounds, words, lone_pairs, run_together, unpunctuated, hide_connectives, seed
    )


@dataclass(frozen=True)
class _Documents:
    path: Path | None
    rounds: int
    words: int
    lone_pairs: float
    run_together: float
    unpunctuated: float
    hide_connectives: list[str]
    seed: int

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self.path is None:
            raise ValueError("The corpus has no path. Give --paths.train and --paths.dev.")
        docs = list(read_docs(Path(self.path), nlp.vocab))
        relations = [relation for relation, _ in gold_relations(docs, None, senseless=True)]
        if not relations:
            read_gold(Path(self.path), nlp.vocab, None, senseless=True)  # It names what is missing.
        texts = [Excerpt.of(doc) for doc in docs]
        chance = random.Random(self.seed)
        for _ in range(self.rounds):
            for text in texts:
                for excerpt in text.pieces(self.words, chance):
                    yield self._roughened(excerpt, chance).example(nlp)
            for relation in relations:
                share = self.lone_pairs * (_SIGNALLED_SHARE if relation["connective_parts"] else 1)
                if chance.random() < share:
                    yield _lone(nlp, relation)

    def _roughened(self, excerpt: Excerpt, chance: random.Random) -> Excerpt:
        excerpt = hide_connectives(excerpt, self.hide_connectives, _HIDDEN_SHARE, chance)
        if chance.random() < self.unpunctuated:
            return without_punctuation(excerpt, chance)
        return run_together(excerpt, self.run_together, chance)


def _lone(nlp: Language, relation: Relation) -> Example:
    pair = pair_of(relation)
    return Example(pair_doc(nlp, pair, {}), pair_doc(nlp, pair, {"gold": relation["gold"]}))

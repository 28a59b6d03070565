"""The reader for a parser: whole documents in, passages of them out, so that batches are mixed."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..labeller.targets import pair_of
from ..relations import Relation
from ..relations.docbin import gold_relations, read_docs, read_gold
from .excerpts import Excerpt
from .reader import Reader, pair_doc
from .roughening import Variety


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
    variety = Variety(lone_pairs, run_together, unpunctuated, hide_connectives)
    return _Documents(path, rounds, words, variety, seed)


def read_annotated(path: Path, nlp: Language) -> list[Doc]:
    docs = list(read_docs(path, nlp.vocab))
    if not any(gold_relations(docs, None, senseless=True)):
        read_gold(path, nlp.vocab, None, senseless=True)  # It names what is missing.
    return docs


@dataclass(frozen=True)
class _Documents:
    path: Path | None
    rounds: int
    words: int
    variety: Variety
    seed: int

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self.path is None:
            raise ValueError("The corpus has no path. Give --paths.train and --paths.dev.")
        docs = read_annotated(Path(self.path), nlp)
        relations = [relation for relation, _ in gold_relations(docs, None, senseless=True)]
        texts = [Excerpt.of(doc) for doc in docs]
        chance = random.Random(self.seed)
        for _ in range(self.rounds):
            for text in texts:
                for excerpt in text.pieces(self.words, chance):
                    yield self.variety.roughened(excerpt, chance).example(nlp)
            for relation in relations:
                if self.variety.picks_as_lone(relation, chance):
                    yield _lone(nlp, relation)


def _lone(nlp: Language, relation: Relation) -> Example:
    pair = pair_of(relation)
    return Example(pair_doc(nlp, pair, {}), pair_doc(nlp, pair, {"gold": relation["gold"]}))

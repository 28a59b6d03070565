"""Suggesters propose argument pairs where the user gave none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from spacy.tokens import Doc, Span, Token
from spacy.util import registry

from ..relations import Argument
from ..relations.sentences import sentence_starts

# Arg1, Arg2 and, if there is one in the text, the connective.
Suggestion = tuple[Argument, Argument] | tuple[Argument, Argument, Argument]
Suggester = Callable[[Sequence[Doc]], Iterable[Iterable[Suggestion]]]


@registry.misc("spacy_golf.adjacent_sentences.v1")
def make_adjacent_sentences() -> Suggester:
    return adjacent_sentences


def adjacent_sentences(docs: Sequence[Doc]) -> list[list[tuple[Span, Span]]]:
    """Pair each sentence with the next one of its paragraph. A blank line ends a paragraph."""
    return [
        [pair for sentences in _paragraphs(doc) for pair in pairwise(sentences)] for doc in docs
    ]


def _paragraphs(doc: Doc) -> Iterator[list[Span]]:
    breaks = {token.i for token in doc if _is_paragraph_break(token)}
    sentences: list[Span] = []
    for start, end in pairwise(sorted({0, len(doc)} | breaks | sentence_starts(doc))):
        if start in breaks:
            yield sentences
            sentences = []
        words = [token for token in doc[start:end] if not token.is_space]
        if not all(token.is_punct for token in words):
            sentences.append(doc[words[0].i : words[-1].i + 1])
    yield sentences


def _is_paragraph_break(token: Token) -> bool:
    return token.is_space and (len(f"{token.text}.".splitlines()) > 2 or "\u2029" in token.text)

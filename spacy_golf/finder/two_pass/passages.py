"""Cutting a Doc into the passages that the finder reads."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ...relations.sentences import sentence_starts
from ..layout import Block, find_blocks

MAX_WORDS = 160
_MAX_WORD_LENGTH = 30


class Passage(NamedTuple):
    """A block, or some sentences of a long one."""

    block: Block
    tokens: list[Token]
    """Without whitespace."""
    sentence_starts: list[int]
    """Positions in `tokens`."""
    starts_are_given: bool
    """They are the Doc's own, and no guess from punctuation."""

    @property
    def words(self) -> tuple[str, ...]:
        """With single spaces, so that a wrapped line reads like any other."""
        following = [token.idx for token in self.tokens[1:]] + [-1]
        return tuple(
            token.text[:_MAX_WORD_LENGTH] + " " * (start != token.idx + len(token))
            for token, start in zip(self.tokens, following, strict=True)
        )


def find_passages(doc: Doc) -> list[Passage]:
    """In text order. A block without prose gives an empty passage."""
    tokens = [token for token in doc if not token.is_space]
    offsets = [token.idx for token in tokens]
    # A sentence may start with whitespace.
    starts = {bisect_left(offsets, doc[i].idx) for i in sentence_starts(doc)}
    are_given = doc.has_annotation("SENT_START")
    passages = []
    for block in find_blocks(doc.text):
        first, last = (bisect_left(offsets, offset) for offset in (block.start, block.end))
        for a, b in _cut(first, last, starts):
            inside = [i - a for i in range(a, b) if i == a or i in starts]
            passages.append(Passage(block, tokens[a:b], inside, are_given))
    return passages


def _cut(first: int, last: int, starts: set[int]) -> Iterator[tuple[int, int]]:
    while last - first > MAX_WORDS:
        limit = first + MAX_WORDS
        end = next((i for i in range(limit, first, -1) if i in starts), limit)
        yield first, end
        first = end
    yield first, last

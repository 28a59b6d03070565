"""From sentences with their links to the pairs that a reader might relate."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from spacy.tokens import Span, Token

from ..layout import ends_sentence
from .reading import Sentence

Found = tuple[list[Span], list[Span], list[Span]]
_LOOSE = {",", ";", ":", "-", "--", "–", "—", ">"}


def find_pairs(sentences: Sequence[Sentence]) -> Iterator[Found]:
    """Arg1, Arg2 and the connective. A sentence without tokens stands for code or a table."""
    before: Sentence | None = None
    opening: Sentence | None = None
    for sentence in sentences:
        if sentence.tokens and not _has_words(sentence.tokens):
            continue
        opens_block = before is None or before.block is not sentence.block
        if before and opens_block and _are_steps(opening, sentence):
            # A step follows the step before, not the remarks on that step.
            before, is_neighbour = opening, True
        else:
            is_neighbour = before is not None and (not opens_block or _is_question(before))
        if sentence.tokens and sentence.block.kind != "heading":
            yield from _pairs_of(sentence, before, is_neighbour)
        before = sentence
        opening = sentence if opens_block else opening


def _pairs_of(sentence: Sentence, before: Sentence | None, is_neighbour: bool) -> Iterator[Found]:
    can_refer_back = before is not None and (is_neighbour or before.block.kind != "heading")
    earlier = before.tokens if before and can_refer_back else []
    # A connective that ties two sentences leaves no room for an implicit relation between them.
    is_tied = any(link.arg1 is None and _has_words(link.arg2) for link in sentence.links)
    candidates: list[tuple[list[Token], ...]] = []
    if is_neighbour and not is_tied:
        candidates.append((earlier, sentence.tokens, []))
    candidates += [
        (earlier if link.arg1 is None else link.arg1, link.arg2, link.connective)
        for link in sorted(sentence.links, key=lambda x: [t.i for t in x.connective or x.arg2])
    ]
    for arg1, arg2, connective in candidates:
        if _has_words(arg1) and _has_words(arg2):
            yield _argument(arg1), _argument(arg2), _spans(connective)


def _are_steps(first: Sentence | None, second: Sentence) -> bool:
    """Items that are whole sentences. A list of ingredients has no relations."""
    return all(each and each.block.kind == "item" and _is_whole(each) for each in (first, second))


def _is_whole(sentence: Sentence) -> bool:
    return ends_sentence("".join(token.text for token in sentence.tokens[-5:]))


def _is_question(sentence: Sentence) -> bool:
    return any("?" in token.text for token in sentence.tokens[-2:])


def _has_words(tokens: Sequence[Token]) -> bool:
    return any(character.isalnum() for token in tokens for character in token.text)


def _argument(tokens: Sequence[Token]) -> list[Span]:
    pieces = []
    for span in _spans(tokens):
        if _has_words(list(span)):
            first = next(token for token in span if not (token.text in _LOOSE or token.is_space))
            pieces.append(span.doc[first.i : span.end])
    return pieces


def _spans(tokens: Sequence[Token]) -> list[Span]:
    """Runs of tokens with nothing but whitespace between them."""
    runs, gaps = [], 0
    for n, token in enumerate(tokens):
        gaps += n > 0 and any(not t.is_space for t in token.doc[tokens[n - 1].i + 1 : token.i])
        runs.append((gaps, token))
    grouped = ([token for _, token in run] for _, run in groupby(runs, lambda item: item[0]))
    return [run[0].doc[run[0].i : run[-1].i + 1] for run in grouped]

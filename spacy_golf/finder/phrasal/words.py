"""A Doc's prose as sentences of words, each with a guessed class."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc

from ...relations.sentences import sentence_starts
from ..layout import find_blocks
from .classes import classify
from .lexicon import word_lists

# Longer sentences are cut, which keeps the time linear.
_MAX_WORDS = 120
_WORD = re.compile(
    r"(?P<skipped>\]\([^()\s]{0,500}\)|</?[a-z]{1,10}>|\[[\d\s,–-]{1,40}\])"
    r"|`[^`]{1,200}`|https?://\S*[\w/]"
    r"|n['’]t\b|(?<=\w)['’](?:s|re|m|ve|d|ll)\b|['’]cause\b|[^\W_]+?(?=n['’]t\b)|can(?=not\b)"
    r"|[$€£]?[^\W_]+(?:(?:[-./&+]|_+|(?<=\d)[,:](?=\d))[^\W_]+)*%?"
    r"|[,;:()?!—]|--+|\.\.\.|…|(?<=\s)[-–](?=\s)",
    re.IGNORECASE,
)
# A capital shows a start that follows an abbreviation, or a title with no full stop.
_RUN_ON = re.compile(
    r"(?:\.\d*|\b[A-Z0-9]\w{0,30}) (?=(?:The|This|These|We|It|In|As|Despite|Because|Due) [a-z])"
)


class Word(NamedTuple):
    text: str
    """In lower case, unless that would make another word of it."""
    start: int
    end: int


@dataclass
class Sentence:
    words: list[Word]
    previous: list[Word]
    """The sentence before it in its paragraph."""

    @cached_property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @cached_property
    def classes(self) -> str:
        return classify(self.texts)


def find_sentences(doc: Doc) -> Iterator[Sentence]:
    text = doc.text
    starts = [doc[i].idx for i in sentence_starts(doc)]
    starts = sorted(starts + [match.end() for match in _RUN_ON.finditer(text)])
    for block in find_blocks(text):
        if block.kind in ("heading", "other"):
            continue
        words = (
            Word(_spell(match[0]), *match.span())
            for match in _WORD.finditer(text, block.start, block.end)
            if not match["skipped"]
        )
        previous: list[Word] = []
        for _, group in groupby(words, lambda word: bisect_right(starts, word.start)):
            whole = list(group)
            for i in range(0, len(whole), _MAX_WORDS):
                sentence = Sentence(whole[i : i + _MAX_WORDS], previous)
                yield sentence
                previous = sentence.words


def _spell(word: str) -> str:
    return word if word in word_lists().names else word.lower().replace("’", "'")

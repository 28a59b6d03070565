"""The gaps between an excerpt's sentences, and relations across them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from spacy_golf.hierarchy import Label, cut_sense
from spacy_golf.relations import Gold, Record, make_record
from spacy_golf.relations.records import TAUGHT
from spacy_golf.training.excerpts import Excerpt

_KEY_CHARACTERS = 40
_LEVELS = ("top", "second", "third")


class Gap(NamedTuple):
    """Between two sentences of a paragraph."""

    before: tuple[int, int]
    after: tuple[int, int]

    def key(self, text: str) -> str:
        """It names the gap in any copy of the text, and gives none of the text away."""
        before, after = ("".join(filter(str.isalnum, text[a:b])) for a, b in self)
        around = f"{before[-_KEY_CHARACTERS:]} {after[:_KEY_CHARACTERS]}"
        return hashlib.sha256(around.lower().encode()).hexdigest()[:12]

    def record(self, shares: Mapping[str, float], connective: str | None = None) -> Record:
        """An implicit relation with these senses. The first is the likeliest."""
        taught: dict[str, dict[str, float]] = {level: defaultdict(float) for level in _LEVELS}
        for sense, share in shares.items():
            for depth, level in enumerate(_LEVELS, start=1):
                taught[level][cut_sense(sense, depth)] += share
        gold = Gold((Label(next(iter(shares)), connective),), "Implicit")
        return make_record([self.before], [self.after], gold=gold) | {TAUGHT: taught}


def gaps_of(excerpt: Excerpt) -> Iterator[Gap]:
    text = excerpt.text
    sentences = [
        (start, start + len(text[start:end].rstrip()))
        for start, end in pairwise([*excerpt.sentences, len(text)])
    ]
    for before, after in pairwise(sentences):
        is_prose = all(
            len(text[a:b].split()) > 1 and "\n" not in text[a:b] for a, b in (before, after)
        )
        if is_prose and text[before[1] : after[0]] == " " and not text[after[0]].islower():
            yield Gap(before, after)

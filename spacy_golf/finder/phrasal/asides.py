"""A sentence without the asides and commas that would end a phrase too early."""

import re
from collections.abc import Iterator

from .lexicon import word_lists
from .words import Sentence, Word

# ", however,", ", I think," and ", of course,".
_REMARK = re.compile(r",(?:A+|SA*V|SXn)(?=,)")
# "may, in some cases, cause" and "which, in hindsight, led to".
_INTERRUPTION = re.compile(r"(?<=[XRHCT]),[PBT][^,;]+,|(?<=n),P[^,;XV]+,(?=P)")


def without_asides(sentence: Sentence, cue: Word) -> Sentence:
    """An aside stays if the cue is in it."""
    for find in (_brackets, _remarks, _inner_commas):
        at = sentence.words.index(cue)
        if dropped := {i for aside in find(sentence) if at not in aside for i in aside}:
            kept = [word for i, word in enumerate(sentence.words) if i not in dropped]
            sentence = Sentence(kept, sentence.previous)
    return sentence


def _brackets(sentence: Sentence) -> Iterator[range]:
    opened = []
    for i, word in enumerate(sentence.texts):
        if word == "(":
            opened.append(i)
        elif word == ")" and opened:
            yield range(opened.pop(), i + 1)


def _remarks(sentence: Sentence) -> Iterator[range]:
    classes = sentence.classes
    for match in _REMARK.finditer(classes):
        start, end = match.span()
        # Elsewhere one comma stays, as it may also end a phrase.
        is_inside = classes[:start].endswith(tuple("XRHCBTP")) or re.match(",[XVHT]", classes[end:])
        yield range(start, end + bool(is_inside))
    for match in _INTERRUPTION.finditer(classes):
        yield range(*match.span())


def _inner_commas(sentence: Sentence) -> Iterator[range]:
    """Those in "a slow, costly job" and "May 1, 2020"."""
    texts = sentence.texts
    for match in re.finditer("(?<=[DPTVIGAnE][nE]),(?=D?[nEAG]+[n,])", sentence.classes):
        i = match.start()
        starts_phrase = sentence.classes[i + 1] == "D" and texts[i + 1] != "more"
        if word_lists().adjectives.fullmatch(texts[i - 1]) and not starts_phrase:
            yield range(i, i + 1)
    for i in range(1, len(texts) - 1):
        if texts[i] == "," and re.fullmatch(r"\d\d? \d{4}", f"{texts[i - 1]} {texts[i + 1]}"):
            yield range(i, i + 1)

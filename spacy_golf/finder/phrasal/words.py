"""A Doc's prose as sentences of words, each with a guessed class.

A class is one character, so that phrases are regular expressions over a string of them:

    D determiner    P preposition   T to          S subject pronoun   O object pronoun
    C and, or       B conjunction   R relative    H that              W what, how
    X auxiliary     Y be, been      N not         A adverb            V finite verb
    I infinitive    G -ing form     E participle  n any other word    , comma    ; stronger mark
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ...relations.sentences import sentence_starts
from ..layout import find_blocks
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
        texts, lists = self.texts, word_lists()
        alone = "".join(map(_class_alone, texts)) + ";"
        for i, pair in enumerate(pairwise(texts)):
            # "a kind of" is a noun.
            is_noun = alone[i - 1] == "D" and pair[1] == "of"
            if " ".join(pair) in lists.adverbials and not is_noun:
                alone = alone[:i] + "AA" + alone[i + 2 :]
        classes = ";"
        for i in range(len(texts)):
            classes += _class_in_context(texts, i, classes, alone[i:])
        classes = classes[1:]
        return "".join(_final_class(texts, i, classes) for i in range(len(texts)))


def find_sentences(doc: Doc) -> Iterator[Sentence]:
    text = doc.text
    starts = sorted(doc[i].idx for i in sentence_starts(doc))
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


def _class_alone(word: str) -> str:
    """Context settles `d`, a past form, `v`, a present one, and `u`, which may be a noun."""
    lists = word_lists()
    for name, words in lists.classes.items():
        if word in words:
            return name
    if word in (",", "("):
        return ","
    if not any(map(str.isalnum, word)):
        return ";"
    if not word.isalpha():
        return "n"
    if word in lists.past or word.endswith("ed"):
        return "d"
    stems = {word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    if stems & lists.verbs:
        return "v"
    if stems & lists.nouns_or_verbs:
        return "u"
    return "A" if word.endswith("ly") else "G" if word.endswith("ing") else "n"


def _class_in_context(texts: list[str], i: int, before: str, ahead: str) -> str:
    """`before` holds the settled classes, and `ahead` the others, from this word's on."""
    word, own, following = texts[i], ahead[0], ahead[1]
    last = before.rstrip("AN")[-1]
    if word == "'s" and last not in "SOHWR":
        return "D"
    if word in ("it", "you", "there") and not re.match("SA*[Xvudn]", ahead):
        return "O"
    if own == "H" and following == "," and last in "VE":
        return "H"
    if own == "H" and (following in ";," or last in ";CBPT"):
        return "O" if following in ";,XdvuAP" else "H" if last == "C" else "D"
    if word in word_lists().pronouns and re.match("DA*(?:[XvPR;,]|d[^nuG])", ahead):
        return "O"
    if word == "but" and following == "P":
        return "C"
    if own == "X" and last in "XT":
        return "Y"
    if own == "G" and last == "D":
        return "n"
    return _verb_class(texts, i, before, ahead) if own in "dvun" and word.isalpha() else own


def _verb_class(texts: list[str], i: int, before: str, ahead: str) -> str:
    """Which form of a verb the word is, or `n` if it is none."""
    own, following = ahead[0], ahead[1]
    last = before.rstrip("AN")[-1]
    has_verb = re.search("[XV][^,;BRHWC]*$", before) or re.match("[^,;BRHWCS]*X", ahead)
    if own == "d":
        if last in "XY":
            return "E"
        # After "and", a verb needs an earlier one to be joined to.
        is_first = last == "C" and not re.search("[XV]", before)
        if last in "DPT;" or ((last in "VIGEB" or is_first) and following in "nu"):
            return "n"
        is_passive = texts[i + 1 : i + 2] == ["by"] or (following in "PT" and has_verb)
        is_passive = is_passive or bool(re.match("dA*X", ahead))
        return "E" if is_passive and last not in "SRH" else "V"
    if own == "v":
        return "I" if last in "XT" or before.endswith("IC") else "n" if last in "DP" else "V"
    has_s = texts[i].endswith("s")
    if last == "S" or (last == "R" and following not in "Xdvu" and (has_s or following != "n")):
        return "V"
    if following in "DO" and (last in "XT" or (last in "nOH" and has_s)):
        return "I" if last in "XT" else "V"
    agrees = last in "nOH" and has_s != texts[i - 1].endswith("s")
    is_only_verb = not has_verb and following not in "dvu" and texts[i + 1 : i + 2] != ["of"]
    return "V" if own == "u" and agrees and is_only_verb else "n"


def _final_class(texts: list[str], i: int, classes: str) -> str:
    word = texts[i]
    if word in word_lists().openers and texts[i + 1 : i + 2] not in (["many"], ["much"]):
        # In "The outage after the release was long", the verb belongs to the outage.
        is_free = i == 0 or re.search("[XV][^;B]*$|[,;]$", classes[:i])
        if re.match("(?:S|[DnO][DnPE]*)A*[XV]" if is_free else "S", classes[i + 1 :]):
            return "B"
    # A possessive starts no new phrase.
    return "n" if word == "'s" and classes[i] == "D" else classes[i]

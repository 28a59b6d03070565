"""From cues in a Doc to records."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge

from spacy.tokens import Doc

from ...hierarchy import cut_sense
from ...relations.records import PHRASAL, TYPE, Ranges, Record, make_record
from ...relations.relation import role_names
from . import predicates, prepositions
from .arguments import Arguments
from .asides import without_asides
from .lexicon import Cue, Kind, kinds
from .words import Sentence, Word, find_sentences

_FORMS = {
    "preposition": prepositions.of_preposition,
    "passive": prepositions.of_passive,
    "predicate": predicates.of_predicate,
    "ascription": predicates.of_ascription,
    "complement": predicates.of_complement,
    "noun": predicates.of_noun,
}
_REASON, _RESULT = "Contingency.Cause.Reason", "Contingency.Cause.Result"
_OPPOSITES = {_REASON: _RESULT, _RESULT: _REASON}


def find_phrasal(doc: Doc) -> list[Record]:
    """Phrasal relations, in the order of their cues. Only English has any."""
    return [record for _, record in find_by_kind(doc)]


def with_phrasal(doc: Doc, records: Iterable[Record]) -> list[Record]:
    """The records in their own order, with the Phrasal relations that they lack put in between."""
    records = list(records)
    by_character = defaultdict(list)
    for record in records:
        for character in _characters(record["connective_parts"]):
            by_character[character].append(record)
    added = [
        found
        for found in find_phrasal(doc)
        if not any(
            _has_same_roles(found, record)
            for character in _characters(found["connective_parts"])
            for record in by_character[character]
        )
    ]
    return list(merge(records, added, key=_position))


def find_by_kind(doc: Doc) -> Iterator[tuple[str, Record]]:
    """Each record with the name of its kind of cue."""
    if doc.lang_ != "en":
        return
    for whole in find_sentences(doc):
        taken: set[Word] = set()
        last: Arguments | None = None
        for words, name, cue in sorted(_match_cues(whole), key=lambda each: each[0][0].start):
            sentence = without_asides(whole, words[0])
            first = sentence.words.index(words[0])
            if _is_in_question(sentence, first):
                continue
            kind = kinds()[name]
            at = range(first, first + len(words))
            is_preposition = kind.form == "preposition"
            found = (
                prepositions.of_repetition(sentence, at, last) if last and is_preposition else None
            )
            found = found or _FORMS[cue.form or kind.form](sentence, at, cue)
            if found and taken.isdisjoint(words):
                last = found if is_preposition else None
                taken.update(words)
                yield name, _record(kind, words, found)


def _match_cues(sentence: Sentence) -> Iterator[tuple[list[Word], str, Cue]]:
    # Inline code is one word.
    text = " ".join("code" if word[0] == "`" else word for word in sentence.texts)
    for name, kind in kinds().items():
        for cue in kind.cues:
            for match in cue.match.finditer(text):
                if cue.not_after and cue.not_after.search(text[: match.start()].rstrip()):
                    continue
                if cue.not_before and cue.not_before.match(text, match.end() + 1):
                    continue
                first = text.count(" ", 0, match.start())
                yield sentence.words[first : first + len(match[0].split())], name, cue


def _is_in_question(sentence: Sentence, i: int) -> bool:
    marks = (sentence.texts[i + mark.start()] for mark in re.finditer(";", sentence.classes[i:]))
    return next((mark for mark in marks if mark != ":"), "") == "?"


def _record(kind: Kind, cue: Sequence[Word], found: Arguments) -> Record:
    record = make_record(
        [_extent(piece) for piece in found.arg1],
        [_extent(found.arg2)],
        source="suggester",
        connective_parts=[_extent(cue)],
    )
    sense = _OPPOSITES[kind.sense] if found.is_reversed else kind.sense
    labels = {TYPE: PHRASAL, "top": cut_sense(sense, 1), "second": cut_sense(sense, 2)}
    scores = {
        level: {label: kind.precision} for level, label in (labels | {"third": sense}).items()
    }
    sure = {"confidence": kind.precision, "probability": kind.precision, "scores": scores}
    return record | labels | {"sense": sense} | sure


def _extent(words: Sequence[Word]) -> list[int]:
    return [words[0].start, words[-1].end]


def _characters(ranges: Ranges) -> set[int]:
    return {i for start, end in ranges for i in range(start, end)}


def _position(record: Record) -> int:
    return (record["connective_parts"] or record["arg2"])[0][0]


def _has_same_roles(found: Record, record: Record) -> bool:
    """Whether each role overlaps the one of the same name."""
    ours, theirs = (
        dict(zip(role_names(each), (each["arg1"], each["arg2"]), strict=False))
        for each in (found, record)
    )
    return all(_characters(ours[role]) & _characters(theirs.get(role, ())) for role in ours)

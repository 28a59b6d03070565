"""The arguments of cues that head a phrase which modifies a clause or a noun."""

import re

from .arguments import Arguments, make_arguments
from .lexicon import Cue, word_lists
from .phrases import (
    clause_end,
    clause_start,
    fronted_phrase_end,
    noun_phrase_start,
    phrase_end,
    subject_start,
)
from .predicates import of_predicate
from .verbs import is_doubted, verb_group_start
from .words import Sentence

# The phrase belongs to the participle in "a list of steps taken because of X".
_PARTICIPLE = re.compile(r"[PVIH]D*n+[EG]$|PD*G?n+V$")
# The ends of "It ran, with jobs failing" and "It ran but failed".
_SMALLER_CLAUSE = re.compile(r"(?<=,P)[Dn][^,;XV]*G[^,;XV]*$|(?<=[BC])A*[XV][^,;BCRH]+$")


def of_preposition(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "It failed due to X", "Due to X, it failed" and "The failure was due to X"."""
    classes, texts = sentence.classes, sentence.texts
    before = len(classes[: at.start].rstrip("AN"))
    if "N" in classes[before : at.start] or is_doubted(sentence, before):
        return None
    if before and texts[before - 1] in word_lists().copulas:
        return _of_cleft(sentence, at) or of_predicate(sentence, at, cue)
    return (
        _of_interruption(sentence, at, before)
        or _of_opening(sentence, at, before)
        or _of_ending(sentence, at, before)
    )


def of_passive(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "Y was driven by X" and "Driven by X, it grew"."""
    return of_predicate(sentence, at, cue) if at.start else _of_opening(sentence, at, 0)


def of_repetition(sentence: Sentence, at: range, last: Arguments) -> Arguments | None:
    """As in "It failed due to X and due to Y", where `last` are the first cue's."""
    end = len(sentence.classes[: at.start].rstrip(",CBA"))
    if not 0 < end < at.start or sentence.words[end - 1] != last.arg2[-1]:
        return None
    found = make_arguments(sentence, [], range(at.stop, phrase_end(sentence, at.stop)))
    if not found or any(found.arg2[-1] in piece or piece[0] in found.arg2 for piece in last.arg1):
        return None
    return found._replace(arg1=last.arg1)


def _of_interruption(sentence: Sentence, at: range, before: int) -> Arguments | None:
    """As in "The job, despite X, ran" and "It is, despite X, fast"."""
    classes = sentence.classes
    if not re.search("[nOSXVE][,;]$", classes[:before]):
        return None
    verb_follows = re.match("[^;]*?[,;](?=A*[XVT])", classes[at.stop :])
    aside = verb_follows or (classes[before - 2] == "X" and re.match("[^;,]*,", classes[at.stop :]))
    # A second comma may as well end a later clause.
    if not aside or (re.search(",[DnS]", aside[0]) and re.search("[XV]", aside[0])):
        return None
    end, stop = before - 1, at.stop + aside.end()
    start = clause_start(sentence, end) if classes[end - 1] in "XV" else None
    first = range(subject_start(sentence, end) if start is None else start, end)
    rest = range(stop, max(clause_end(sentence, stop), phrase_end(sentence, stop)))
    return make_arguments(sentence, [first, rest], range(at.stop, stop))


def _of_opening(sentence: Sentence, at: range, before: int) -> Arguments | None:
    """As in "Due to X, it failed". `before` is where the cue's adverbs start."""
    classes = sentence.classes
    stop = fronted_phrase_end(sentence, at.stop)
    # Inside a clause, the phrase must come after "we think" or before any verb.
    if not re.search("(?:^|[;BCHR]|,CP[Dn]+,)[,A]*$", classes[:before]):
        end = len(classes[:before].rstrip(",;CA"))
        is_reported = sentence.texts[before - 1] in word_lists().reporting
        has_verb = clause_start(sentence, end) is not None
        has_verb = has_verb or (end == before and bool(re.search("[GI]", classes[:end])))
        is_set_off = end < before or classes[stop : stop + 1] in (",", "S")
        if (has_verb and not is_reported) or not is_set_off:
            return None
    return make_arguments(sentence, [range(stop, clause_end(sentence, stop))], range(at.stop, stop))


def _of_ending(sentence: Sentence, at: range, before: int) -> Arguments | None:
    """As in "It failed due to X" and "failures due to X"."""
    classes, texts = sentence.classes, sentence.texts
    # Passes over ", but only" and ", she said,".
    end = len(re.sub("(?:[,;CA]|(?<=[,;])SV|B(?=A*$))*$", "", classes[:before]))
    start = clause_start(sentence, end)
    stop = phrase_end(sentence, at.stop, in_subject=start is None)
    if start is None:
        if end < before and classes[stop : stop + 1] not in ("X", "V"):
            return None
        start = subject_start(sentence, end)
    elif _PARTICIPLE.search(classes, 0, end):
        start = noun_phrase_start(sentence, end - 1)
    elif texts[at.start] == "due" and word_lists().effects.fullmatch(texts[before - 1]):
        start = noun_phrase_start(sentence, end)
    elif smaller := _SMALLER_CLAUSE.search(classes, 0, end):
        start = smaller.start()
    return make_arguments(sentence, [range(start, end)], range(at.stop, stop))


def _of_cleft(sentence: Sentence, at: range) -> Arguments | None:
    """As in "It is because of X that it failed"."""
    cleft = re.match("[DnOGPE]+H(?=[DS])", sentence.classes[at.stop :])
    subject = verb_group_start(sentence, at.start) - 1
    if not cleft or subject < 0 or sentence.texts[subject] != "it":
        return None
    start = at.stop + cleft.end()
    clause = range(start, clause_end(sentence, start))
    return make_arguments(sentence, [clause], range(at.stop, start - 1))

"""The two arguments of a cue, for each form that a cue may have."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .lexicon import Cue, word_lists
from .phrases import (
    clause_end,
    clause_start,
    fronted_phrase_end,
    noun_phrase_start,
    phrase_end,
    subject_before,
    subject_start,
)
from .words import Sentence, Word


class Arguments(NamedTuple):
    arg1: list[Sequence[Word]]
    """In pieces, since a cue's phrase may interrupt its clause."""
    arg2: Sequence[Word]
    is_reversed: bool = False
    """The roles are the opposite of those that the cue's sense gives."""


def of_preposition(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "It failed due to X", "Due to X, it failed" and "The failure was due to X"."""
    classes, texts = sentence.classes, sentence.texts
    before = len(classes[: at.start].rstrip("AN"))
    last = texts[before - 1] if before else ""
    if "N" in classes[before : at.start]:
        return None
    if last in word_lists().copulas:
        return _of_cleft(sentence, at) or of_predicate(sentence, at, cue)
    end = len(classes[:before].rstrip(",;CA"))
    start = clause_start(sentence, end)
    opens_clause = re.search("(?:^|[;BCHR])[,A]*$", classes[:before])
    if opens_clause or start is None or last in word_lists().reporting:
        stop = fronted_phrase_end(sentence, at.stop)
        pieces = [range(stop, clause_end(sentence, stop))]
        if not opens_clause and (aside := re.match("[^;]*?,(?=A*[XV])", classes[at.stop :])):
            stop = at.stop + aside.end()
            subject = range(subject_start(sentence, end), end)
            pieces = [subject, range(stop, clause_end(sentence, stop))]
        is_plain = not opens_clause and classes[stop : stop + 1] not in (",", "S") and end == before
        if not is_plain and (found := _arguments(sentence, pieces, range(at.stop, stop))):
            return found
    stop = phrase_end(sentence, at.stop, in_subject=start is None)
    if start is None and classes[stop : stop + 1] not in ("X", "V") and end < before:
        return None
    if start is None:
        start = subject_start(sentence, end)
    elif re.search("[PVI]D*n+[EG]$", classes[:end]):
        # The phrase belongs to the participle in "a list of steps taken because of X".
        start = noun_phrase_start(sentence, end - 1)
    return _arguments(sentence, [range(start, end)], range(at.stop, stop))


def of_predicate(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "X caused Y", "Y, which stems from X" and "X happened, causing Y"."""
    classes, texts = sentence.classes, sentence.texts
    verb = _verb_group_start(sentence, at.start)
    if (cue.verbal and not _is_verb(sentence, at, cue)) or _is_denied(sentence, verb, at):
        return None
    is_gerund = texts[at.start].endswith("ing")
    is_finite = "X" in classes[verb : at.start] or (cue.verbal and not is_gerund)
    is_finite = is_finite or classes[verb] == "V"
    # A comma and a participle or "which" point back to a whole clause, if there is one.
    link = re.search(",R$" if is_finite else ",C?$", classes[:verb])
    start = clause_start(sentence, link.start()) if link else None
    is_plural = is_finite and verb == at.start and not texts[verb].endswith(("s", "d"))
    if link and start is not None and not is_plural:
        other = range(start, link.start())
    elif is_finite:
        other = subject_before(sentence, verb)
    else:
        end = len(classes[:verb].rstrip(",;"))
        other = range(noun_phrase_start(sentence, end), end)
    if not other or classes[other.start] in "TIN":
        return None
    if word_lists().denying.intersection(texts[max(other.start - 1, 0) : other.start + 1]):
        return None
    if cue.is_in_arg1:
        other = range(other.start, at.start + 1)
    is_embedded = not is_finite or re.search("[RH]", classes[:verb])
    in_subject = bool(is_embedded) and clause_start(sentence, other.start) is None
    stop = phrase_end(sentence, at.stop, in_subject=in_subject)
    # In "the results from both runs were lost", the verb is yet to come.
    is_noun = re.fullmatch("[^RHXY]+X", classes[verb - 1 : stop + 1])
    if is_noun and texts[at.start] in ("result", "results"):
        return None
    return _arguments(sentence, [other], range(at.stop, stop))


def of_ascription(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "They attribute Y to X"."""
    stop = phrase_end(sentence, at.stop)
    verb = _verb_group_start(sentence, at.start)
    if cue.then not in sentence.texts[at.stop : stop] or _is_denied(sentence, verb, at):
        return None
    if not _is_verb(sentence, at, cue):
        return None
    link = sentence.texts.index(cue.then, at.stop)
    return _arguments(sentence, [range(at.stop, link)], range(link + 1, stop))


def of_complement(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "Y is the result of X"."""
    start = len(re.sub("A*D*[nAE]*$", "", sentence.classes[: at.start]))
    group = sentence.texts[max(_verb_group_start(sentence, start) - 1, 0) : at.start]
    is_complement = start and sentence.texts[start - 1] in word_lists().copulas
    if not is_complement or {"there", "no", "not"}.intersection(group):
        return None
    return of_predicate(sentence, range(start, at.stop), cue)


def of_noun(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "X is the cause of Y", "The cause of Y is X" and "The root cause was X"."""
    classes, texts = sentence.classes, sentence.texts
    has_object = classes[at.stop - 1] in "PT"
    if has_object and (found := of_complement(sentence, at, cue)):
        return found
    subject = re.search("(?:^|(?<=[;,BCHV]))D*[nAE]*$", classes[: at.start])
    verb = phrase_end(sentence, at.stop, in_subject=True) if has_object else at.stop
    group = re.match("[XV][XYAEPT]*(?<=[XY])A*(?=[DGHW]|n[nP])", classes[verb:])
    if not (subject and group) or texts[subject.start()] in word_lists().denying:
        return None
    start = verb + group.end()
    if not word_lists().copulas.intersection(texts[verb:start]):
        return None
    effect = range(at.stop, verb) if has_object else range(subject.start(), at.stop)
    found = _arguments(sentence, [effect], range(start, phrase_end(sentence, start)))
    if found and not has_object and sentence.previous:
        found = found._replace(arg1=[sentence.previous])
    return found._replace(is_reversed=True) if found else None


def _of_cleft(sentence: Sentence, at: range) -> Arguments | None:
    """As in "It is because of X that it failed"."""
    cleft = re.match("[DnOGPE]+H(?=[DS])", sentence.classes[at.stop :])
    subject = _verb_group_start(sentence, at.start) - 1
    if not cleft or subject < 0 or sentence.texts[subject] != "it":
        return None
    start = at.stop + cleft.end()
    clause = range(start, clause_end(sentence, start))
    return _arguments(sentence, [clause], range(at.stop, start - 1))


def _is_verb(sentence: Sentence, at: range, cue: Cue) -> bool:
    """Whether the cue is an active verb, and no noun or adjective."""
    before = ";" + sentence.classes[: at.start].rstrip("AN")
    last = sentence.texts[len(before) - 2] if before != ";" else ""
    word, following = sentence.texts[at.start], sentence.classes[at.stop :]
    if cue.transitive and not re.match("A*(?:[DnOSGEW]|V[nG])", following):
        return False
    if before[-1] == "D" or (last == "'s" and before[-1] == "n"):
        return last == "this" if word.endswith("s") else last in ("this", "these", "both", "all")
    if word.endswith("ing"):
        return before[-1] != "P"
    if last in word_lists().copulas or before[-1] == "P":
        return False
    if word.endswith("ed"):
        return True
    # A singular noun takes no bare verb, so "the root cause analysis" has none.
    disagrees = re.search("Dn+$", before) and not (word.endswith("s") or last.endswith("s"))
    return (
        not re.search("(?:[,;VEI]|[^,;BHC]G)$", before) and following[:1] != "S" and not disagrees
    )


def _verb_group_start(sentence: Sentence, verb: int) -> int:
    """Takes in auxiliaries, adverbs and the likes of "is thought to"."""
    classes, texts, raising = sentence.classes, sentence.texts, word_lists().raising
    while verb and (
        classes[verb - 1] in "XYAN"
        or (verb > 1 and texts[verb - 1] == "to" and texts[verb - 2] in raising)
        or (texts[verb - 1] in raising and classes[verb] in "TGIE")
    ):
        verb -= 1
    return verb


def _is_denied(sentence: Sentence, verb: int, at: range) -> bool:
    """Or doubted, or only intended, as in "a plan to cause"."""
    classes, texts, lists = sentence.classes, sentence.texts, word_lists()
    clause = len(re.sub("[^,;BC]*$", "", classes[:verb]))
    return bool(
        classes[:verb].endswith("T")
        or "N" in classes[verb : at.start]
        or lists.denying.intersection(texts[max(verb - 1, 0) : at.stop + 1])
        or lists.doubting.search(" ".join(texts[clause:verb]))
    )


def _arguments(sentence: Sentence, arg1: list[range], arg2: range) -> Arguments | None:
    if sentence.classes[arg2.start : arg2.start + 1] == ",":
        return None
    *pieces, second = (_trim(sentence, piece) for piece in (*arg1, arg2))
    return Arguments([*pieces], second) if all(pieces) and second else None


def _trim(sentence: Sentence, piece: range) -> list[Word]:
    classes = sentence.classes[piece.start : piece.stop]
    if not classes.strip(",;CBAPTHR"):
        return []
    start = piece.stop - len(classes.lstrip(",;CB"))
    return sentence.words[start : piece.start + len(re.sub("[,;CB][,;CBAP]*$", "", classes))]

"""Whether a cue is used as a verb, and whether it is asserted."""

import re

from .lexicon import Cue, word_lists
from .words import Sentence


def is_verb(sentence: Sentence, at: range, cue: Cue) -> bool:
    """Whether the cue is an active verb, and no noun or adjective."""
    before = ";" + sentence.classes[: at.start].rstrip("AN")
    last = sentence.texts[len(before) - 2] if before != ";" else ""
    word, following = sentence.texts[at.start], sentence.classes[at.stop :]
    if cue.transitive and not re.match("A*(?:[DnOSGEW]|[VH][nGu])", following):
        return False
    if before[-1] == "D" or (last == "'s" and before[-1] == "n"):
        return last == "this" if word.endswith("s") else last in ("this", "these", "both", "all")
    if word.endswith("ing"):
        return before[-1] != "P"
    # "helped lead to" and "it's caused"
    if last.startswith("help") or (last == "'s" and word.endswith("ed")):
        return True
    if last in word_lists().copulas or before[-1] == "P":
        return False
    if word.endswith("ed") or word in word_lists().past:
        return True
    # An aside may part it from its subject.
    if re.search("n,(?:[^,;XV]+|[DR][^,;]+),$", before) and (len(at) > 1 or following[:1] == "D"):
        return True
    # A singular noun takes no bare verb, so "the root cause analysis" has none.
    disagrees = re.search("Dn+$", before) and not (word.endswith("s") or last.endswith("s"))
    return (
        not re.search("(?:[,;VEI]|[^,;BHC]G)$", before) and following[:1] != "S" and not disagrees
    )


def verb_group_start(sentence: Sentence, verb: int) -> int:
    """Takes in auxiliaries, adverbs and the likes of "is thought to"."""
    classes, texts, raising = sentence.classes, sentence.texts, word_lists().raising
    while verb and (
        classes[verb - 1] in "XYAN"
        or (verb > 1 and texts[verb - 1] == "to" and texts[verb - 2] in raising)
        or (texts[verb - 1] in raising and classes[verb] in "TGIE")
    ):
        verb -= 1
    return verb


def is_denied(sentence: Sentence, verb: int, at: range) -> bool:
    """Or doubted, or only intended, as in "a plan to cause"."""
    classes, texts, lists = sentence.classes, sentence.texts, word_lists()
    return bool(
        classes[:verb].endswith("T")
        or "N" in classes[verb : at.start]
        or lists.denying.intersection(texts[max(verb - 1, 0) : at.stop + 1])
        or is_doubted(sentence, verb)
    )


def is_doubted(sentence: Sentence, end: int) -> bool:
    """Whether the clause that runs up to `end` opens with the likes of "whether"."""
    before = sentence.classes[:end]
    # The words before a conjunction matter only in "see if".
    start = len(re.sub("[^,;B]*$", "", before))
    start -= 2 * (start > 1 and sentence.texts[start - 1] == "if")
    return bool(word_lists().doubting.search(" ".join(sentence.texts[start:end])))

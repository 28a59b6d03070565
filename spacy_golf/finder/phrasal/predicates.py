"""The arguments of cues that are verbs or nouns."""

import re

from .arguments import Arguments, make_arguments
from .lexicon import Cue, word_lists
from .phrases import (
    clause_start,
    noun_phrase_start,
    phrase_end,
    subject_before,
)
from .verbs import is_denied, is_verb, verb_group_start
from .words import Sentence


def of_predicate(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "X caused Y", "Y, which stems from X" and "X happened, causing Y"."""
    classes, texts = sentence.classes, sentence.texts
    verb = verb_group_start(sentence, at.start)
    if (cue.verbal and not is_verb(sentence, at, cue)) or is_denied(sentence, verb, at):
        return None
    is_gerund = texts[at.start].endswith("ing")
    is_finite = "X" in classes[verb : at.start] or (cue.verbal and not is_gerund)
    is_finite = is_finite or classes[verb] == "V"
    other = _subject(sentence, verb, at) if is_finite else _modified(sentence, verb, at)
    if not other or classes[other.start] in "TIN":
        return None
    if word_lists().denying.intersection(texts[max(other.start - 1, 0) : other.start + 1]):
        return None
    if cue.is_in_arg1:
        other = range(other.start, at.start + 1)
    is_embedded = not is_finite or re.search("[RH]", classes[:verb])
    in_subject = bool(is_embedded) and clause_start(sentence, other.start) is None
    stop = phrase_end(sentence, at.stop, in_subject=in_subject)
    # In "causing X and raising Y", the second verb is no part of the object.
    if is_gerund and (parallel := re.search("CA*G[Dn]", classes[at.stop : stop])):
        stop = at.stop + parallel.start()
    # In "the results from both runs were lost", the verb is yet to come.
    is_noun = re.fullmatch("[^RHXY]+X", classes[verb - 1 : stop + 1])
    if is_noun and texts[at.start] in ("result", "results"):
        return None
    return make_arguments(sentence, [other], range(at.stop, stop))


def _subject(sentence: Sentence, verb: int, at: range) -> range:
    """A comma and "which" point back to a whole clause, unless the verb suggests a noun."""
    is_plural = verb == at.start and not sentence.texts[verb].endswith(("s", "ed"))
    is_about_noun = is_plural or "Y" in sentence.classes[verb : at.start]
    if sentence.classes[:verb].endswith(",R") and not is_about_noun:
        start = clause_start(sentence, verb - 2)
        if start is not None:
            return range(start, verb - 2)
    return subject_before(sentence, verb)


def _modified(sentence: Sentence, verb: int, at: range) -> range:
    """What a participle is about: a clause if a comma parts them, or else the nearest noun."""
    before = sentence.classes[:verb]
    link = re.search(",(?:C|G[^,;XV]*C)?$", before)
    if link or sentence.texts[at.start : at.stop] in (["resulting", "in"], ["leading", "to"]):
        end = link.start() if link else verb
        if (start := clause_start(sentence, end)) is not None:
            return range(start, end)
    end = len(before.rstrip(",;"))
    return range(noun_phrase_start(sentence, end), end)


def of_ascription(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "They attribute Y to X"."""
    stop = phrase_end(sentence, at.stop)
    verb = verb_group_start(sentence, at.start)
    if cue.then not in sentence.texts[at.stop : stop] or is_denied(sentence, verb, at):
        return None
    if not (sentence.texts[at.start].endswith("ing") or is_verb(sentence, at, cue)):
        return None
    link = sentence.texts.index(cue.then, at.stop)
    return make_arguments(sentence, [range(at.stop, link)], range(link + 1, stop))


def of_complement(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "Y is the result of X"."""
    texts = sentence.texts
    start = len(re.sub("A*D*[nAE]*$", "", sentence.classes[: at.start]))
    if texts[start - 2 : start] == ["one", "of"]:
        start -= 2
    elif texts[start - 1 : start] == ["among"]:
        start -= 1
    if start and texts[start - 1] not in word_lists().copulas:
        return _of_apposition(sentence, at, start - 1)
    group = texts[max(verb_group_start(sentence, start) - 1, 0) : at.start]
    if not start or re.search(r"\b(there|not|no(?! doubt))\b", " ".join(group)):
        return None
    return of_predicate(sentence, range(start, at.stop), cue)


def of_noun(sentence: Sentence, at: range, cue: Cue) -> Arguments | None:
    """As in "X is the cause of Y", "The cause of Y is X" and "The root cause was X"."""
    classes, texts = sentence.classes, sentence.texts
    has_object = classes[at.stop - 1] in "PT"
    if has_object and (found := of_complement(sentence, at, cue)):
        return found
    subject = re.search("(?:^|(?<=[;,BCHV]))(?:nP)?D*[nAE]*$", classes[: at.start])
    verb = phrase_end(sentence, at.stop, in_subject=True) if has_object else at.stop
    group = re.match("[XV][XYAEPT]*(?<=[XY])A*(?=[DGHWST]|n[nP])", classes[verb:])
    if not (subject and group) or texts[subject.start()] in word_lists().denying:
        return None
    start = verb + group.end()
    if not word_lists().copulas.intersection(texts[verb:start]):
        return None
    effect = range(at.stop, verb) if has_object else range(subject.start(), at.stop)
    found = make_arguments(sentence, [effect], range(start, phrase_end(sentence, start)))
    if found and not has_object and sentence.previous:
        found = found._replace(arg1=[sentence.previous])
    return found._replace(is_reversed=True) if found else None


def _of_apposition(sentence: Sentence, at: range, link: int) -> Arguments | None:
    """As in "They named X as the cause of Y" and "Y, the result of X"."""
    noun = sentence.texts[at.start]
    is_named = link > 0 and sentence.texts[link] == "as" and noun in ("cause", "causes")
    is_set_off = sentence.classes[: at.start].endswith("n,D") and noun in ("result", "consequence")
    if is_named and sentence.classes[link - 1] == "E":
        other = subject_before(sentence, verb_group_start(sentence, link - 1))
    elif is_named or is_set_off:
        other = range(noun_phrase_start(sentence, link), link)
    else:
        return None
    return make_arguments(sentence, [other], range(at.stop, phrase_end(sentence, at.stop)))

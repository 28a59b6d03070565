"""The class of each word of a sentence, guessed from word lists and its neighbours.

A class is one character, so that phrases are regular expressions over a string of them:

    D determiner    P preposition   T to          S subject pronoun   O object pronoun
    C and, or       B conjunction   R relative    H that              W what, how
    X auxiliary     Y be, been      N not         A adverb            V finite verb
    I infinitive    G -ing form     E participle  n any other word    , comma    ; stronger mark
"""

import re
from itertools import product

from .lexicon import word_lists


def classify(texts: list[str]) -> str:
    lists = word_lists()
    alone = "".join(map(_class_alone, texts)) + ";"
    for i, (idiom, phrases) in product(range(len(texts)), lists.idioms.items()):
        stop = i + len(idiom)
        # "a kind of" is a noun.
        is_noun = alone[i - 1] == "D" and texts[i + 1 : stop] == ["of"]
        if " ".join(texts[i:stop]) in phrases and not is_noun:
            alone = alone[:i] + idiom + alone[stop:]
    classes = ";"
    for i in range(len(texts)):
        classes += _class_in_context(texts, i, classes, alone[i:])
    classes = classes[1:]
    return "".join(_final_class(texts, i, classes) for i in range(len(texts)))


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
    if own == "H" and following == "X" and texts[i - 1] in word_lists().reporting:
        return "O"
    if own == "H":
        return _class_of_that(before, ahead)
    if word in word_lists().pronouns and re.match("DA*(?:[XvPR;,]|d[^nuG])", ahead):
        return "O"
    if word == "but" and following == "P":
        return "C"
    if own == "X" and last in "XT":
        return "Y"
    if own == "G" and last == "D":
        return "n"
    if own == "d":
        return _class_of_past(texts, i, before, ahead)
    if own == "v":
        is_infinitive = last in "XT" or re.search("(?:IC|X,P[^,]+,)$", before)
        return "I" if is_infinitive else "n" if last in "DP" else "V"
    return _class_of_noun(texts, i, before, ahead) if own in "un" and word.isalpha() else own


def _class_of_that(before: str, ahead: str) -> str:
    last, following = before.rstrip("AN")[-1], ahead[1]
    if following == "," and last in "VEInX":
        return "H"
    if before[-1] == "," and re.match("HA*[Xvd]", ahead):
        return "R" if re.search("[XV].*[nEP],$", before) else "O"
    if following in ";,":
        return "O"
    if last not in ";CBPTHW":
        return "H"
    if following in "XdvAPC" or (following == "u" and re.match("Hu[DPTO]", ahead)):
        return "O"
    return "H" if last == "C" and re.search("[XV]", before) else "D"


def _class_of_past(texts: list[str], i: int, before: str, ahead: str) -> str:
    """A finite verb, a participle, or `n` for an adjective."""
    last, following = before.rstrip("AN")[-1], ahead[1]
    if last in "XY":
        return "E"
    if last in "DPT;" or (last == "V" and following == "d"):
        return "n"
    if following in "nu" and (last in "VIGEB" or _joins_no_verb(texts, before)):
        return "n"
    is_passive = (
        texts[i + 1 : i + 2] == ["by"]
        or (following in "PT" and _has_verb(before, ahead))
        or (following in "PT,;" and last == "n" and texts[i] in word_lists().passives)
        or re.match("dA*X", ahead)
        # As in "a fall in the number of goods sold."
        or (following in ",;" and re.search("[XV][^;BRHWS]*[PV][DnC]*n$", before))
    )
    return "E" if is_passive and last not in "SRH" else "V"


def _joins_no_verb(texts: list[str], before: str) -> bool:
    """Whether "and" or a comma ends `before`, with no past verb for another to be joined to."""
    lists, before = word_lists(), before.rstrip("A")
    if re.search("[PV]D?n[C,]$", before) and lists.adjectives.fullmatch(texts[len(before) - 3]):
        return True
    verb = re.search("(?:V|(?<!T)I|X(?!A*Y?A*E))(?=[^VIX;]*C$)", before)
    if verb:
        word = texts[verb.start() - 1]
        return verb[0] == "I" or word == "are" or (word.endswith("s") and word != "was")
    return before[-1] == "C" and not re.search("[XV]", before)


def _class_of_noun(texts: list[str], i: int, before: str, ahead: str) -> str:
    """`n`, unless the word stands where only a verb can."""
    own, following = ahead[0], ahead[1]
    last, has_s = before.rstrip("AN")[-1], texts[i].endswith("s")
    is_modal = last == "X" and texts[len(before.rstrip("AN")) - 2] in word_lists().modals
    if own == "u" and ((is_modal and not has_s) or before.endswith("TA")):
        return "I"
    if own == "u" and not has_s and following in "DTO" and re.search("I[^XV,;]*C$", before):
        return "V"
    if following in "DO" and (is_modal or last == "T"):
        return "I"
    if last == "S" or (last == "R" and following not in "Xdvu" and (has_s or following != "n")):
        return "V"
    if has_s and following in "DO" and last in "nOH":
        return "V"
    if own == "n" or _has_verb(before, ahead) or texts[i + 1 : i + 2] == ["of"]:
        return "n"
    if has_s and following in "DPT" and re.search("n,A+,$", before):
        return "V"
    subject = texts[i - 2] if before.endswith("nH") else texts[i - 1]
    agrees = last in "nOH" and has_s != subject.endswith("s")
    return "V" if agrees and following not in "dvuBCS,;" else "n"


def _has_verb(before: str, ahead: str) -> bool:
    """Whether another word is the clause's finite verb."""
    return bool(re.search("[XV][^,;BRHWC]*$", before) or re.match("[^,;BRHWCS]*X", ahead))


def _final_class(texts: list[str], i: int, classes: str) -> str:
    word, lists = texts[i], word_lists()
    if word in lists.openers and not lists.not_opening.search(
        " ".join(texts[max(i - 1, 0) : i + 3])
    ):
        # In "The outage after the release was long", the verb belongs to the outage.
        is_free = i == 0 or re.search("[XV][^;B]*$|[,;C]$", classes[:i])
        if re.match("(?:S|[DnO][DnPE]*)A*[XV]" if is_free else "S", classes[i + 1 :]):
            return "B"
    # A possessive starts no new phrase.
    return "n" if word == "'s" and classes[i] == "D" else classes[i]

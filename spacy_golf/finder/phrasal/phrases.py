"""Where phrases and clauses start and end, guessed from word classes."""

import re

from .lexicon import word_lists
from .words import Sentence

# The start of a clause: its subject, if any, up to its finite verb.
_CLAUSE = re.compile(r"[DnAGEPTO]*[AN]*[XV]|A*(?:P[Dn]+)?S")
_MAIN_CLAUSE = re.compile(r",A*(?:S|[DnOG][^,;BC]*?(?:C[^,;B]*?)?(?:,[^,;]+,)?A*[XV])")
_REST_OF_LIST = re.compile(
    r"(?:,[DnAE][DnAGEPT]*)+,?C(?=[DnAGE])|,C(?=A*[DnPT])|(?<=[DE]n),(?=A?[nEG]n)"
)
_NOUN_PHRASE = re.compile(r"(?:Dn+C(?=D))?D*(?:[nEAG]*[nG]C)?[nEAG]*[nGOSD]$")
_LAST_VERB = re.compile(r"[XV][^;BXV]*$")


def phrase_end(sentence: Sentence, start: int, *, in_subject: bool = False) -> int:
    """The end of the object that begins at `start`, with its modifiers."""
    classes = sentence.classes
    # Each clause inside the phrase has a finite verb of its own.
    awaited, has_verb, list_end = 0, False, start
    for i in range(start, len(classes)):
        own, last = classes[i], classes[i - 1] if i > start else "n"
        if i == start and sentence.texts[i] == "if":  # "regardless of if"
            continue
        if own in ";B" or (own == "S" and last not in "nRHWC" and not _is_opened(sentence, i)):
            return i
        if i > start and not awaited and _is_closed(sentence, i):
            return i
        if own == "," and i >= list_end:
            if not (list_end := _list_end(sentence, i)):
                return i
        elif classes.startswith("CR", i) and "R" not in classes[start:i]:
            return i
        elif own == "C" and not (in_subject or awaited):
            awaited = int(has_verb and bool(re.match("A*[XV]", classes[i + 1 :])))
            # In "X or Y will", a lone noun is joined to the last one.
            is_clause = _CLAUSE.match(classes, i + 1) and not classes.startswith("nCnX", i - 1)
            if is_clause and not awaited:
                return i
        elif own in "RHWS" and last not in "RHW":
            awaited += 1
        elif own in "XV":
            if i > start and not awaited and (own == "X" or in_subject):
                return i
            has_verb = has_verb or awaited > 0 or i == start
            awaited = max(awaited - 1, 0)
    return len(classes)


def fronted_phrase_end(sentence: Sentence, start: int) -> int:
    """The end of an object that the main clause follows."""
    classes = sentence.classes
    limit = (classes + ";").index(";", start)
    if re.match("O[nD]", classes[start:]):  # "Despite himself Tom laughed"
        return start + 1
    if main := _MAIN_CLAUSE.search(classes, start, limit):
        return main.start()
    end = phrase_end(sentence, start, in_subject=True)
    if classes[end : end + 1] in ("X", "V"):
        return noun_phrase_start(sentence, end)
    pronoun = classes.find("S", start + 1, end)
    return pronoun if pronoun > 0 and classes[pronoun - 1] not in "RHW" else end


def clause_end(sentence: Sentence, start: int) -> int:
    """The end of the clause that begins at `start`."""
    verb = re.match("[^;B]*?[XV]|,[Dn]n+", sentence.classes[start:])
    if not verb:
        return start
    end = phrase_end(sentence, start + verb.end() - 1)
    while sentence.classes[end : end + 1] == "X":
        end = phrase_end(sentence, end)
    return end


def noun_phrase_start(sentence: Sentence, end: int) -> int:
    """The start of the nearest noun phrase, taking in "X of" and "X in"."""
    match = _NOUN_PHRASE.search(sentence.classes, 0, end)
    if not match:
        return end
    start = match.start()
    is_linked = start > 1 and sentence.texts[start - 1] in ("of", "in", "on", "between", "among")
    if is_linked and sentence.texts[start - 2] not in word_lists().framing:
        outer = noun_phrase_start(sentence, start - 1)
        return outer if outer < start - 1 else start
    return start


def subject_start(sentence: Sentence, end: int) -> int:
    """The start of the subject that ends at `end`."""
    classes = sentence.classes
    if re.search("(?<![PTGVI])(?:S|(?<!n)O)$", classes[:end]):
        return end - 1
    for i in range(end - 1, -1, -1):
        if classes[i] in "XV":
            relative = re.search("(?<=n)(?:(?:P?R|H)[DnS]*|S)A*$", classes[:i])
            if relative and sentence.texts[i] not in word_lists().reporting:
                return subject_start(sentence, relative.start())
            # In "the files kept in the cache", the verb is a participle.
            if not re.match("nV(?:[PT][^C]*)?$", classes[i - 1 : end]):
                return max(classes.find("C", i, end), i) + 1
        if classes[i] in ";,BHWR" and not _is_in_list(classes, i, end):
            return i + 1
    return 0


def clause_start(sentence: Sentence, end: int) -> int | None:
    """The start of the clause that runs up to `end`, or None if it has no verb so far."""
    verb = _LAST_VERB.search(sentence.classes, 0, end)
    if not verb:
        return None
    subject = subject_before(sentence, verb.start())
    if not subject:
        return verb.start()
    # "the logs that we kept" is no more than the object of a clause.
    if re.search("nH?S$", sentence.classes[: subject.stop]):
        outer = clause_start(sentence, subject.start)
        return subject.start if outer is None else outer
    return subject.start


def subject_before(sentence: Sentence, verb: int) -> range:
    """The subject of the verb, or what a relative pronoun there stands for."""
    before = sentence.classes[:verb].rstrip("ANXY")
    if before.endswith(("PR", "PH")):  # "the growth of which"
        return range(noun_phrase_start(sentence, len(before) - 2), len(before))
    if copula := re.search("XA*W$", before):  # "X is what caused"
        return subject_before(sentence, copula.start())
    if relative := re.search("(?:,[DP]+n+)?[,;]?[RH]$", before):
        end = relative.start()
        cleft = re.search("SXA*([^XV,;BH]+)$", before[:end])
        if cleft and sentence.texts[cleft.start()] == "it":  # "it was the disk that"
            return range(cleft.start(1), end)
        return range(noun_phrase_start(sentence, end), end)
    if before.endswith(("C", "B")):
        earlier = _LAST_VERB.search(before[:-1])
        return subject_before(sentence, earlier.start()) if earlier else range(0)
    aside = re.search("(?<=[nOS])(?:,[^,;]+,|;[^;]+;)$|,?$", before)
    end = aside.start() if aside else len(before)
    start = subject_start(sentence, end)
    # No comma need follow "In some cases".
    opening = re.match("P[Dn]*n(?=D)", before[start:end])
    return range(start + (opening.end() if opening else 0), end)


def _is_opened(sentence: Sentence, subject: int) -> bool:
    """Whether a phrase takes in the subject's clause: "how much it costs", "like it was"."""
    before = sentence.classes[:subject]
    return before.endswith(("WD", "WA")) or sentence.texts[subject - 1] == "like"


def _is_closed(sentence: Sentence, i: int) -> bool:
    return bool(word_lists().closing.match(" ".join(sentence.texts[i : i + 4])))


def _list_end(sentence: Sentence, comma: int) -> int:
    """Where the last item starts, or 0 if the comma is in no list."""
    classes = sentence.classes
    rest = _REST_OF_LIST.match(classes, comma)
    if not rest or sentence.texts[rest.end() - 1] == "but":
        return 0
    is_clause = _CLAUSE.match(classes, rest.end()) or re.match(",C[Dn][^,;RHWB]*X", classes[comma:])
    return 0 if is_clause else rest.end()


def _is_in_list(classes: str, comma: int, end: int) -> bool:
    before, after = classes[:comma], classes[comma:end]
    if re.search("(?:^|[;,BH])[Dn]+$", before) and re.match(",(?:[Dn]+,)*[Dn]*C", after):
        return True
    # Three or more items may be long, if a comma precedes the "and".
    items = re.search("(?:^|[;BH])[Dn][^;,BHXV]*(?:,[Dn][^;,BHXV]*)*$", before)
    rest = re.match("(?:,[^,]+)*?,C", after)
    return bool(items and rest and (items[0] + rest[0]).count(",") > 1)

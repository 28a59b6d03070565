"""Cutting a text for retrieval where the fewest relations break."""

from collections import deque
from collections.abc import Sequence
from itertools import accumulate, pairwise

from spacy.tokens import Doc, Span

from ..relations import Relation
from ..relations.relation import reading
from ..relations.sentences import sentence_starts
from .words import is_word

# The costs of a cut, in relations split. They were chosen on GDTB's dev set, and add up.
_ANYWHERE = 0.4
_IN_PARAGRAPH = 0.6  # For the relations that the parser misses.
_AFTER_HEADING = 0.2
_AFTER_QUESTION = 0.3
_BEFORE_LEANING = 0.2
_IN_ARGUMENT = 0.5
_UNSIGNALLED = 0.5  # In place of 1, since annotators often see no relation there.
# Within an overlong sentence.
_IN_SENTENCE, _BETWEEN_WORDS, _AT_NO_SPACE = 2.0, 0.5, 2.0
# An English sentence that opens with one of these leans on the one before.
_LEANING = {
    *("he", "she", "it", "they", "this", "these", "that", "its", "their", "his", "her"),
    *("and", "but", "so", "however", "then", "because", "or", "also"),
}


def chunks(doc: Doc, *, max_words: int = 200) -> list[Span]:
    """Spans that cover the Doc, cut between sentences at the weakest links.

    max_words: the most tokens in a chunk, not counting spaces and punctuation. Only a sentence
        with more than that is cut inside.
    """
    if max_words < 1:
        raise ValueError(f"`max_words` must be at least 1, not {max_words}.")
    if not len(doc):
        return []
    words_before = [0, *accumulate(map(is_word, doc))]
    layout, links = _layout_costs(doc, words_before, max_words), _link_costs(doc)
    places = [0, *layout, len(doc)]
    costs = [0, *(cost + links[i] for i, cost in layout.items()), 0]
    cuts = _cheapest_cuts([words_before[i] for i in places], costs, max_words)
    return [doc[places[start] : places[end]] for start, end in pairwise(cuts)]


def _layout_costs(doc: Doc, words_before: Sequence[int], max_words: int) -> dict[int, float]:
    """The tokens that may start a chunk, in order, with what that costs apart from relations."""
    starts = sentence_starts(doc)
    if not doc.has_annotation("SENT_START"):
        starts |= {token.i for token in doc if token.is_space and _line_breaks(token.text) > 1}
        starts = {i + doc[i].is_space for i in starts}
    costs = {}
    for start, end in pairwise(sorted({0, *starts, len(doc)})):
        if start:
            costs[start] = _between_sentences(doc, start)
        if words_before[end] - words_before[start] > max_words:
            costs |= {i: _in_sentence(doc, i) for i in range(start + 1, end) if not doc[i].is_space}
    return costs


def _between_sentences(doc: Doc, i: int) -> float:
    last = doc[max(i - 1 - doc[i - 1].is_space, 0)]
    first = doc[min(i + doc[i].is_space, len(doc) - 1)]
    cost = _ANYWHERE + _AFTER_QUESTION * (last.text == "?")
    cost += _BEFORE_LEANING * (first.lower_ in _LEANING)
    if not any(token.is_space and _line_breaks(token.text) for token in doc[i - 1 : i + 1]):
        return cost + _IN_PARAGRAPH
    return cost + _AFTER_HEADING * (is_word(last) or last.text == ":")


def _in_sentence(doc: Doc, i: int) -> float:
    before = doc[i - 1]
    is_spaced = before.is_space or bool(before.whitespace_)
    return _IN_SENTENCE + _BETWEEN_WORDS * is_word(before) + _AT_NO_SPACE * (not is_spaced)


def _line_breaks(space: str) -> int:
    return len(f"{space}.".splitlines()) - 1


def _link_costs(doc: Doc) -> list[float]:
    """For each token, the weight of the relations and arguments that a cut before it splits."""
    changes = [0.0] * (len(doc) + 1)
    for relation in doc._.discourse_relations:
        if reading(relation).type == "NoRel":
            continue
        arguments = relation.arg1_parts + relation.arg2_parts
        parts = arguments + relation.connective_parts
        whole = doc[min(part.start for part in parts) : max(part.end for part in parts)]
        for span, weight in [(whole, _weight(relation)), *((x, _IN_ARGUMENT) for x in arguments)]:
            changes[span.start + 1] += weight
            changes[span.end] -= weight
    return list(accumulate(changes))


def _weight(relation: Relation) -> float:
    weight = _UNSIGNALLED if reading(relation).type in ("Implicit", "EntRel") else 1.0
    # A relation with a wrong sense still links its arguments, so doubt takes at most half.
    return weight if relation.probability is None else weight * (1 + relation.probability) / 2


def _cheapest_cuts(words: Sequence[int], costs: Sequence[float], max_words: int) -> list[int]:
    """The cheapest way from the first place to the last, in steps of at most `max_words`."""
    totals, came_from = [0.0], [0]
    # The places within reach, the cheapest first. Each enters and leaves once.
    window = deque([0])
    for n in range(1, len(words)):
        while words[n] - words[window[0]] > max_words:
            window.popleft()
        came_from.append(window[0])
        totals.append(totals[window[0]] + costs[n])
        while window and totals[window[-1]] >= totals[n]:
            window.pop()
        window.append(n)
    cuts = [len(words) - 1]
    while cuts[-1]:
        cuts.append(came_from[cuts[-1]])
    return cuts[::-1]

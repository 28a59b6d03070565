"""Sentences, also of a Doc that has none."""

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

_ALSO_OPENING = {"»", "›", "”", "¿", "¡"}


def sentence_starts(doc: Doc) -> set[int]:
    """The Doc's own, or else those that punctuation shows."""
    if doc.has_annotation("SENT_START"):
        return {sentence.start for sentence in doc.sents}
    guesses = enumerate(Sentencizer().predict([doc])[0])
    return {_with_opening_marks(doc, i) for i, is_start in guesses if is_start}


def _with_opening_marks(doc: Doc, start: int) -> int:
    """The sentencizer leaves them with the sentence before."""
    while start > 0 and _opens(doc[start - 1]):
        start -= 1
    return start


def _opens(mark: Token) -> bool:
    """Languages disagree on which way a quotation mark faces, so the spaces decide."""
    follows_a_space = mark.i == 0 or bool(mark.nbor(-1).whitespace_) or mark.nbor(-1).is_space
    if mark.whitespace_:
        # French sets its quotation marks off.
        return mark.text == "«" and follows_a_space
    return mark.is_left_punct or (mark.text in _ALSO_OPENING and follows_a_space)

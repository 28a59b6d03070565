"""Sentences, also of a Doc that has none."""

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc


def sentence_starts(doc: Doc) -> set[int]:
    """The Doc's own, or else those that punctuation shows."""
    if doc.has_annotation("SENT_START"):
        return {sentence.start for sentence in doc.sents}
    starts = set()
    for i, is_start in enumerate(Sentencizer().predict([doc])[0]):
        if is_start:
            # The sentencizer leaves an opening quote or bracket with the sentence before.
            start = i
            while start > 0 and doc[start - 1].is_left_punct and not doc[start - 1].whitespace_:
                start -= 1
            starts.add(start)
    return starts

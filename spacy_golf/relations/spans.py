"""Between Spans and character ranges."""

from collections.abc import Sequence
from numbers import Integral

from spacy.tokens import Doc, Span

from .records import Ranges

Argument = Span | Sequence[Span] | Ranges


class _ExactSpan(Span):
    """A Span that starts or ends inside a token, and whose text is still exact."""

    @property
    def text(self) -> str:
        around = self.doc[max(self.start - 1, 0) : self.end]
        offset = around.start_char
        return around.text_with_ws[self.start_char - offset : self.end_char - offset]


def text_length(doc: Doc) -> int:
    # len(doc.text) would rebuild the whole text for every relation.
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def to_span(doc: Doc, start: int, end: int) -> Span:
    exact = doc.char_span(start, end)
    if exact is not None:
        return exact
    tokens = doc.char_span(start, end, alignment_mode="expand")
    if tokens is None:
        raise ValueError(f"The characters {start}..{end} are not in this Doc.")
    span = _ExactSpan(doc, tokens.start, tokens.end)
    span.start_char, span.end_char = start, end
    return span


def to_ranges(doc: Doc, argument: Argument, name: str) -> list[list[int]]:
    """Check an argument against its Doc and give its pieces in text order."""
    pieces = [argument] if isinstance(argument, Span) else argument
    if not isinstance(pieces, Sequence) or isinstance(pieces, str):
        raise ValueError(f"{name} must be a Span, or a list of Spans or of (start, end) pairs.")
    ranges = sorted(_to_range(doc, piece, name) for piece in pieces)
    if not any(to_span(doc, start, end).text.strip() for start, end in ranges):
        raise ValueError(f"{name} is empty.")
    return ranges


def _to_range(doc: Doc, piece: Span | Sequence[int], name: str) -> list[int]:
    if isinstance(piece, Span):
        if piece.doc is not doc:
            raise ValueError(f"{name} is a Span of another Doc.")
        piece = (piece.start_char, piece.end_char)
    if not (
        isinstance(piece, Sequence)
        and len(piece) == 2
        and all(isinstance(offset, Integral) for offset in piece)
    ):
        raise ValueError(f"{name} holds {piece!r}, which is no Span or (start, end) pair.")
    start, end = map(int, piece)
    if start == end:
        raise ValueError(f"{name} is empty.")
    if not 0 <= start < end <= text_length(doc):
        raise ValueError(
            f"{name} is out of range: {start}..{end} in a text of {text_length(doc)} characters."
        )
    return [start, end]

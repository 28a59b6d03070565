"""Removing the surface cues in which corpora and users differ."""

import re
import unicodedata

_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_DOUBLE_QUOTE = re.compile(r"\"|``|''")
_SPACE_FROM_TOKENIZING = re.compile(
    r" (?=[,.;:!?%)\]]|n['’]t\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[(\[$]) ", re.IGNORECASE
)
_SPACED_JOINER = re.compile(r" ?([-–—/]) ?")
_EDGE_PUNCTUATION = " .,;:!?…'-–—。，；：！？、"


def normalize_argument(text: str) -> str:
    """One form for a text with or without edge punctuation, quotes and tokenised spacing."""
    composed = unicodedata.normalize("NFC", text).translate(_QUOTES)
    plain = " ".join(_DOUBLE_QUOTE.sub(" ", composed).split())
    plain = _SPACED_JOINER.sub(r"\1", _SPACE_FROM_TOKENIZING.sub("", plain))
    return plain.strip(_EDGE_PUNCTUATION) or text.strip()


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    if re.match(r"i\b", text, re.IGNORECASE):
        return upper_first(text)  # The English pronoun.
    return text[:1].lower() + text[1:]

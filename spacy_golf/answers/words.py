"""What counts as a word."""

from spacy.tokens import Token


def is_word(token: Token) -> bool:
    return not (token.is_space or token.is_punct)

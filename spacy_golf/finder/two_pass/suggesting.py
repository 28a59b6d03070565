"""The trained finder as a suggester."""

from collections.abc import Sequence

from spacy.tokens import Doc

from .pairing import Found, find_pairs
from .passages import find_passages
from .reading import PassageReader, Sentence


def suggest(reader: PassageReader, docs: Sequence[Doc]) -> list[list[Found]]:
    passages = [find_passages(doc) for doc in docs]
    read = reader.read([passage for each in passages for passage in each if passage.tokens])
    found = []
    for each in passages:
        sentences = []
        for passage in each:
            sentences += next(read) if passage.tokens else [Sentence(passage.block, [])]
        found.append(list(find_pairs(sentences)))
    return found

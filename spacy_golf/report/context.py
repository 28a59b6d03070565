"""A relation's arguments in the text around them."""

from itertools import pairwise

from ..relations import Relation

_AROUND = 120
_ROLES = ("connective_parts", "arg2", "arg1")


def in_context(relation: Relation, text: str) -> list[tuple[str | None, str]]:
    """Runs of text, each with its role or None. Long stretches between them are cut."""
    pieces = [(start, end, role) for role in _ROLES for start, end in relation[role]]
    edges = sorted({0, len(text), *(edge for piece in pieces for edge in piece[:2])})
    runs: list[tuple[str | None, str]] = []
    for start, end in pairwise(edges):
        role = next((role for a, b, role in pieces if a <= start and end <= b), None)
        before, after = _AROUND * (start > 0), _AROUND * (end < len(text))
        if role is None and end - start > before + after:
            runs.append((role, f"{text[start : start + before]} … {text[end - after : end]}"))
        else:
            runs.append((role, text[start:end]))
    return runs

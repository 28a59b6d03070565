"""A Doc's relations as a picture: a row for each stretch of text, and arcs between them."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple
from zlib import crc32

from spacy.tokens import Doc

from ..relations import Gold, Ranges, Relation
from ..relations.records import PHRASAL
from ..relations.relation import reading, role_names
from ..relations.sentences import sentence_starts
from .templates import new_environment

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_COLOURS = {
    "Contingency": "#D55E00",
    "Comparison": "#CC79A7",
    "Expansion": "#0072B2",
    "Temporal": "#009E73",
}
_NO_SENSE = "#777777"
_LIST_NUMBER = re.compile(r"^\(?\d{1,3}[.)](?= )", re.MULTILINE)


class Markup(str):
    """HTML that Jupyter shows inline."""

    def _repr_html_(self) -> str:
        return str(self)


@dataclass
class Link:
    number: int
    label: str
    note: str
    colour: str
    arg1: list[range]
    arg2: list[range]
    """Runs of rows."""
    is_inline: bool
    """Its arguments are phrases, which are underlined in their row and have no bars."""
    lane: int = 0

    @property
    def rows(self) -> range:
        runs = self.arg1 + self.arg2
        return range(min(run.start for run in runs), max(run.stop for run in runs))


class Look(NamedTuple):
    """Of a character."""

    highlight: str | None = None
    underline: str | None = None
    tags: tuple[tuple[str, str], ...] = ()
    """The caption and colour of each underlined argument that ends with it."""


@dataclass
class Row:
    runs: list[tuple[str, Look]]
    ends_paragraph: bool
    links: list[Link] = field(default_factory=list)
    """Those whose Arg2 starts here."""


def render(docs: Doc | Iterable[Doc], *, page: bool = False) -> Markup:
    """HTML without scripts that shows the text, its arguments and connectives, and their links.

    page: give a whole document, not a fragment.
    """
    pictures = (
        ((doc._.golf_meta or {}).get("id"), _panels(doc))
        for doc in ([docs] if isinstance(docs, Doc) else docs)
    )
    template = new_environment().get_template("picture.html")
    return Markup(template.render(pictures=pictures, page=page))


def _panels(doc: Doc) -> Iterator[tuple[int, list[Row], list[Link]]]:
    """Runs of rows that no link leaves, each with its first row's index and its links."""
    text, relations = doc.text, doc._.discourse_relations
    sides = [
        (_join(r["arg1"], text), _join(r["arg2"] + r["connective_parts"], text)) for r in relations
    ]
    edges = _row_edges(text, list(_row_pieces(doc, relations, sides)))
    links = [
        _link(number, relation, *([_rows(edges, piece) for piece in side] for side in both))
        for number, (relation, both) in enumerate(zip(relations, sides, strict=True), start=1)
    ]
    looks = _looks(relations, links)
    rows = [_row(text, start, end, looks) for start, end in pairwise(edges)]
    for link in links:
        rows[link.arg2[0].start].links.append(link)
    _choose_lanes([link for link in links if not link.is_inline])
    crossed = {i for link in links for i in link.rows[1:]}
    for first, last in pairwise(i for i in range(len(rows) + 1) if i not in crossed):
        yield first, rows[first:last], [link for row in rows[first:last] for link in row.links]


def _is_inline(relation: Relation) -> bool:
    return reading(relation).type == PHRASAL


def _row_pieces(
    doc: Doc, relations: Sequence[Relation], sides: Sequence[tuple[Ranges, Ranges]]
) -> Iterator[Sequence[int]]:
    """Arguments get rows of their own. Phrases would shred a clause, so their sentence does."""
    firsts = [doc[i] for i in sentence_starts(doc)] if any(map(_is_inline, relations)) else []
    starts = {0, *(token.idx + len(token) * token.is_space for token in firsts)}
    sentences = [*sorted(starts), len(doc.text)]
    for relation, (arg1, arg2) in zip(relations, sides, strict=True):
        for piece in (*arg1, *arg2):
            around = _rows(sentences, piece)
            whole = (sentences[around.start], sentences[around.stop])
            yield whole if _is_inline(relation) else piece


def _looks(relations: Sequence[Relation], links: Sequence[Link]) -> dict[int, Look]:
    looks: dict[int, Look] = defaultdict(Look)
    for relation, link in zip(relations, links, strict=True):
        for i in _positions(relation["connective_parts"]):
            looks[i] = looks[i]._replace(highlight=link.colour)
        if link.is_inline:
            roles = role_names(relation) or ("Arg1", "Arg2")
            for key, role in zip(("arg1", "arg2"), roles, strict=True):
                for i in _positions(relation[key]):
                    looks[i] = looks[i]._replace(underline=link.colour)
                tag = (f"{link.number} {role}", link.colour)
                looks[i] = looks[i]._replace(tags=(*looks[i].tags, tag))
    return looks


def _positions(pieces: Ranges) -> Iterator[int]:
    return (i for start, end in pieces for i in range(start, end))


def _join(pieces: Ranges, text: str) -> list[list[int]]:
    """Pieces with no word between them are one."""
    joined: list[list[int]] = []
    for start, end in sorted(map(list, pieces)):
        if joined and not _has_word(text[joined[-1][1] : start]):
            joined[-1][1] = max(end, joined[-1][1])
        else:
            joined.append([start, end])
    return joined


def _row_edges(text: str, pieces: Sequence[Sequence[int]]) -> list[int]:
    """A row starts with a word, or with the bullet, list number or quote before it."""
    text = _LIST_NUMBER.sub(lambda number: "-" * len(number[0]), text)
    cuts = sorted({0, len(text), *(edge for piece in pieces for edge in piece)})
    edges = [0]
    for (before, start), end in zip(pairwise(cuts), cuts[2:], strict=False):
        if _has_word(text[start:end]):
            _, newline, gap = text[before:start].rpartition("\n")
            if not newline:
                gap = gap.rpartition(" ")[2] if " " in gap else ""
            opening = 0 if _has_word(gap) else len(gap)
            if _has_word(text[edges[-1] : start - opening]):
                edges.append(start - opening)
    return [*edges, len(text)]


def _rows(edges: list[int], piece: Sequence[int]) -> range:
    return range(bisect_right(edges, piece[0]) - 1, bisect_left(edges, piece[1]))


def _row(text: str, start: int, end: int, looks: dict[int, Look]) -> Row:
    whole = text[start:end]
    shown = range(end - len(whole.lstrip()), start + len(whole.rstrip()))
    runs = [
        ("".join(text[i] for i in run), look or Look()) for look, run in groupby(shown, looks.get)
    ]
    return Row(runs, whole[len(whole.rstrip()) :].count("\n") > 1)


def _link(number: int, relation: Relation, arg1: list[range], arg2: list[range]) -> Link:
    """A relation that has no prediction shows its gold labels."""
    labels = relation if relation.confidence is not None else relation.gold or Gold()
    fits = labels.connective and not relation.connective_parts and f"“{labels.connective}”"
    probability = relation.probability is not None and f"{relation.probability:.2f}"
    notes = (labels.sense and labels.type, fits, probability)
    return Link(
        number,
        labels.sense or labels.type or "unlabelled",
        " · ".join(note for note in notes if note),
        _colour(labels.top),
        arg1,
        arg2,
        _is_inline(relation),
    )


def _colour(top: str | None) -> str:
    if top is None:
        return _NO_SENSE
    return _COLOURS.get(top) or list(_COLOURS.values())[crc32(top.encode()) % len(_COLOURS)]


def _choose_lanes(links: list[Link]) -> None:
    """Short links lie nearest to the text."""
    taken: list[set[int]] = []
    for link in sorted(links, key=lambda link: len(link.rows)):
        link.lane = next((n for n, x in enumerate(taken) if x.isdisjoint(link.rows)), len(taken))
        if link.lane == len(taken):
            taken.append(set())
        taken[link.lane].update(link.rows)


def _has_word(text: str) -> bool:
    return any(character.isalnum() for character in text)

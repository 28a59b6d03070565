"""A PDF knows only lines. This tells their kinds, and joins them across columns and pages."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from .blocks import Block, Kind

Value = TypeVar("Value")

_PAGE_NUMBER = re.compile(r"\W*(page )?(\d+|[ivx]+)( ?(of|/) ?\d+)?\W*", re.IGNORECASE)
_BULLET = re.compile(r"[•◦‣▪■●○·\uf0a7\uf0b7\ufffd]\s*|[-–*]\s+|[-–*]$")
_NUMBERED = re.compile(r"\(?(\d{1,2}|[a-z])[.)]\s")
_CONTENTS = re.compile(r"(\. ?){5}\s*\d+$")
_FINISHED = re.compile(r"[.!?…:。！？][\"'”’)\]]*\d{0,3}$")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_UNSPACED = re.compile("[\u3000-\u9fff\uff00-\uffef]")
# As shares of the page's height or width.
_MARGIN, _OUTER_MARGIN, _SAME_ROW = 0.13, 0.08, 0.005
_WIDEST_CELL, _INDENT, _SHORTER = 0.22, 0.012, 0.2
# Against the body's type.
_LARGER, _SMALLER = 1.12, 0.92
_FULL_LINE_CHARACTERS = 35


@dataclass(frozen=True, kw_only=True, slots=True, eq=False)
class Line:
    text: str
    page: int
    box: int
    """Lines that stand close together share one."""
    left: float
    right: float
    down: float
    """These three are shares of the page."""
    size: float
    is_bold: bool
    is_monospaced: bool
    is_ruled: bool

    @property
    def row(self) -> int:
        return round(self.down / _SAME_ROW)

    @property
    def is_finished(self) -> bool:
        return bool(_FINISHED.search(self.text[-10:]))


@dataclass
class _Run:
    kind: Kind
    lines: list[Line]


def in_reading_order(drawn: list[Line]) -> list[Line]:
    """Programs mostly draw a page as it is read. Some go across the columns, row by row."""
    boxes = {box: n for n, box in enumerate(dict.fromkeys(line.box for line in drawn))}
    changes = sum(above.box != line.box for above, line in pairwise(drawn))
    returns = changes - (len(boxes) - 1)
    goes_across = returns > max(1, len(drawn) / 4)
    return sorted(drawn, key=lambda line: boxes[line.box]) if goes_across else drawn


def to_blocks(lines: list[Line]) -> Iterator[Block]:
    furniture = _furniture(lines)
    lines = [line for line in lines if line not in furniture] or lines
    compounds = {x.lower() for line in lines for x in re.findall(r"\b\w+-\w+", line.text)}
    for run in _runs(lines):
        text = _joined(run, compounds)
        yield Block(run.kind, _LIGATURE.sub(lambda x: unicodedata.normalize("NFKC", x[0]), text))


def _furniture(lines: list[Line]) -> set[Line]:
    """Page numbers, and what comes again at the same height in the margin of another page."""
    sizes = Counter((line.page, line.box) for line in lines)
    alike: dict[tuple[str, int], list[Line]] = defaultdict(list)
    found = set()
    for line in lines:
        edge = min(line.down, 1 - line.down)
        is_alone = sizes[line.page, line.box] == 1
        if edge < _MARGIN and is_alone and _PAGE_NUMBER.fullmatch(line.text):
            found.add(line)
        if edge < _OUTER_MARGIN or (edge < _MARGIN and is_alone and not line.is_finished):
            alike[re.sub(r"\d+", "0", line.text), line.row].append(line)
    found.update(x for same in alike.values() if same[0].page != same[-1].page for x in same)
    # A running head that changes with each chapter stands beside the page's number.
    rows = {(line.page, line.row) for line in found}
    return found | {x for x in lines if (x.page, x.row) in rows and sizes[x.page, x.box] == 1}


def _cells(lines: list[Line]) -> set[Line]:
    """Those in a ruled table, and the rows that two narrow boxes share."""
    wide = {(x.page, x.box) for x in lines if x.right - x.left >= _WIDEST_CELL}
    rows: dict[tuple[int, int], set[int]] = defaultdict(set)
    for line in lines:
        if (line.page, line.box) not in wide and not _BULLET.fullmatch(line.text):
            rows[line.page, line.row].add(line.box)
    return {x for x in lines if x.is_ruled or len(rows.get((x.page, x.row), ())) > 1}


def _runs(lines: list[Line]) -> list[_Run]:
    size = _commonest(lines, lambda line: line.size)
    is_bold = _commonest(lines, lambda line: line.is_bold)
    is_monospaced = _commonest(lines, lambda line: line.is_monospaced)
    cells = _cells(lines)
    bulleted = {(x.page, x.row): x.right for x in lines if _BULLET.fullmatch(x.text)}

    def kind_of(line: Line) -> Kind:
        if line.size > _LARGER * size and not line.is_ruled:
            return "heading"
        if line.is_monospaced and not is_monospaced:
            return "code"
        if line in cells or _CONTENTS.search(line.text[-30:]):
            return "row"
        if _BULLET.match(line.text) or 0 < line.left - bulleted.get((line.page, line.row), 1) < 0.1:
            return "item"
        return "heading" if line.is_bold and not (is_bold or line.is_finished) else "paragraph"

    runs: list[_Run] = []
    prose: _Run | None = None
    for line in (line for line in lines if not _BULLET.fullmatch(line.text)):
        kind = kind_of(line)
        if runs and _goes_on(runs[-1], line, kind):
            runs[-1].lines.append(line)
        # Footnotes and tables stand between the halves of a sentence that turns the page.
        elif prose and kind == "paragraph" and _resumes(prose.lines[-1], line):
            prose.lines.append(line)
        else:
            runs.append(_Run(kind, [line]))
            if kind != "row" and line.size >= _SMALLER * size:
                prose = runs[-1] if kind in ("paragraph", "item") else None
    return runs


def _goes_on(run: _Run, line: Line, kind: Kind) -> bool:
    above = run.lines[-1]
    same_box = (above.page, above.box) == (line.page, line.box)
    if run.kind not in ("paragraph", "item"):
        return kind == run.kind and (kind != "heading" or same_box)
    if _ends_early(above, line):
        return False
    if same_box and kind != "item" and not above.is_finished and _is_full(above):
        return abs(above.size - line.size) < 1  # It may be all bold, or all one long name.
    if kind != "paragraph" or (above.is_finished and _NUMBERED.match(line.text)):
        return False
    if (above.page, above.row) == (line.page, line.row):
        return True  # A wide space has cut the line in two.
    if same_box:
        is_indented = line.left - above.left > _INDENT and above is not run.lines[0]
        return not (above.is_finished and is_indented)
    return _resumes(above, line)


def _resumes(above: Line, line: Line) -> bool:
    if above.is_finished or abs(above.size - line.size) > 0.5 or _NUMBERED.match(line.text):
        return False
    return line.text[0].islower() or (_is_full(above) and not _ends_early(above, line))


def _ends_early(above: Line, line: Line) -> bool:
    return line.left < above.right < line.right - _SHORTER and not line.text[0].islower()


def _is_full(line: Line) -> bool:
    return len(line.text) >= _FULL_LINE_CHARACTERS


def _joined(run: _Run, compounds: set[str]) -> str:
    texts = [line.text for line in run.lines]
    if run.kind in ("code", "row"):
        return ("\n" if run.kind == "code" else " | ").join(texts)
    bullet = _BULLET.match(texts[0]) if run.kind == "item" else None
    parts = [texts[0][bullet.end() if bullet else 0 :]]
    for text in texts[1:]:
        broken, rest = re.search(r"(\w+)[-\xad‐]$", parts[-1][-50:]), re.match(r"\w+", text)
        if broken and rest:
            # The hyphen stays if the document writes the word with one elsewhere.
            if rest[0][0].islower() and f"{broken[1]}-{rest[0]}".lower() not in compounds:
                parts[-1] = parts[-1][:-1]
        elif not _UNSPACED.match(text):
            parts.append(" ")
        parts.append(text)
    return "".join(parts)


def _commonest(lines: list[Line], key: Callable[[Line], Value]) -> Value:
    counts: Counter[Value] = Counter()
    for line in lines:
        counts[key(line)] += len(line.text)
    return counts.most_common(1)[0][0]

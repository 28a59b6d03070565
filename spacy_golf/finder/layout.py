"""Paragraphs, headings, list items and speakers' turns in plain text or Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

Kind = Literal["paragraph", "heading", "item", "turn", "other"]

_LINE = re.compile(r"([^\r\n\u2028\u2029\f]*)(\r\n|.|\Z)", re.DOTALL)
_QUOTED = re.compile(r"[\s>\ufeff]*")
_FENCE = re.compile(r"```|~~~")
_RULE = re.compile(r"([-=*_])[-=*_ ]{2,}")
_HEADING = re.compile(r"#{1,6}\s+")
_ITEM = re.compile(r"(?:[-*+•◦‣–]|\(?(?:\d{1,3}|[a-z])[.)]|Step \d{1,3}[.:])\s+(?:\[[ xX]\]\s+)?")
_SPEAKER = re.compile(
    r"(?:\[[^\]]{1,25}\]\s*|\d\d?:\d\d(?::\d\d)?\s+)?"
    r"(?:<[^<>\s]{1,25}>|\*{0,2}\w[\w.'’-]{0,25}(?: [A-Z\d][\w.'’-]{0,25}){0,2}\*{0,2}:\*{0,2})\s+"
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_INDENTED = re.compile(r" {4}|\t")
_CODE_SIGN = re.compile(r"[=_{}<>$#\\|]|\w[(\[]| --?[a-z]|[:;]\Z")
# A timeline's or a log's, with any date, zone and dash.
TIME = re.compile(
    r"[\[*]{0,2}(?:\d{4}-\d\d-\d\d[ T])?\d\d?:\d\d(?::\d\d)?"
    r"(?: ?(?:[AaPp][Mm]|[A-Z]{1,3}T|UTC|Z)\b)?"
    r"[\]*]{0,2}(?: ?[-–—:])?\*{0,2}[ \t]+"
)
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)\]*_]{0,4}\Z")
_GOES_ON = re.compile(r"[,;:(–—-]\Z")
_HEADING_WORDS = 12
# Editors wrap lines at between these widths.
_NARROWEST, _WIDEST = 40, 130
# A narrower column shows itself only by several full lines.
_NARROWEST_COLUMN = 20


@dataclass
class Block:
    """A range of characters, without its bullet, heading mark or speaker's name."""

    kind: Kind
    start: int
    end: int


class _Line(NamedTuple):
    start: int
    text: str
    is_indented: bool = False


def find_blocks(text: str) -> list[Block]:
    """Code, tables and rules are blocks of the kind `other`."""
    text = without_comments(text)
    lines = list(_lines(text))
    # One line that starts with "Note:" makes no transcript.
    has_speakers = sum(bool(_SPEAKER.match(line.text)) for line in lines) > 1
    blocks: list[Block] = []
    for is_blank, group in groupby(_without_code(lines), lambda x: bool(x and not x.text)):
        if not is_blank:
            blocks += _split(list(group), has_speakers)
    for block in blocks[:-1]:
        if block.kind == "paragraph" and _looks_like_heading(text[block.start : block.end]):
            block.kind = "heading"
    return blocks


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-5:]))


def without_comments(text: str, filler: str = " ") -> str:
    """As long as `text`."""
    return _COMMENT.sub(lambda match: filler * len(match[0]), text)


def is_wrapped(lines: list[str]) -> bool:
    """Whether each line but the last is full, as a column of several lines has them."""
    width = max(map(len, lines), default=0)
    return (
        len(lines) > 2
        and _NARROWEST_COLUMN <= width <= _WIDEST
        and all(_is_full(*both, width) for both in pairwise(lines))
    )


def _lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        indent = _QUOTED.match(match[1])
        skipped = indent.end() if indent else 0
        is_indented = bool(_INDENTED.match(match[1]))
        yield _Line(match.start() + skipped, match[1][skipped:].rstrip(), is_indented)
        if match[2] in ("\u2029", "\f"):
            yield _Line(match.end(), "")


def _without_code(lines: list[_Line]) -> Iterator[_Line | None]:
    """None stands for each line of code, front matter or a table."""
    texts = [line.text for line in lines]
    has_front_matter = texts[0] == "---" and "---" in texts[1:] and ":" in texts[1]
    front_matter = texts.index("---", 1) if has_front_matter else -1
    fences = [n for n, text in enumerate(texts) if _FENCE.match(text)]
    pairs = zip(fences[::2], fences[1::2], strict=False)
    code = {n for first, last in pairs for n in range(first, last + 1)}
    code.update(_indented_code(lines))
    for n, line in enumerate(lines):
        yield None if n <= front_matter or n in code or line.text.startswith("|") else line


def _indented_code(lines: list[_Line]) -> Iterator[int]:
    """Books indent quotations and Markdown nests items, so the lines must not read as those."""
    is_set_off = any(line.text and not line.is_indented for line in lines)
    for has_text, group in groupby(enumerate(lines), lambda each: bool(each[1].text)):
        numbers, run = zip(*group, strict=True)
        if has_text and is_set_off and all(line.is_indented for line in run):
            is_prose = ends_sentence(run[-1].text) or _ITEM.match(run[0].text)
            signs = sum(bool(_CODE_SIGN.search(line.text)) for line in run)
            if not is_prose or 2 * signs > len(run):
                yield from numbers


def _split(lines: list[_Line | None], has_speakers: bool) -> list[Block]:
    """The blocks of a run of lines with no blank one between them."""
    width = max((len(line.text) for line in lines if line), default=0)
    texts = [line.text for line in lines if line]
    is_column = is_wrapped(texts) and ends_sentence(texts[-1])
    blocks: list[Block] = []
    above = ""
    for line in lines:
        last = blocks[-1] if blocks else Block("other", 0, 0)
        if line is None or _RULE.fullmatch(line.text):
            if line and last.kind == "paragraph" and not ends_sentence(above):
                last.kind = "heading"  # It is underlined.
            else:
                blocks.append(Block("other", last.end, last.end))
            continue
        is_open = last.kind not in ("heading", "other")
        kind, mark = _read_mark(line.text, has_speakers)
        wraps = is_open and (_wraps(above, line.text, width) or (is_column and not mark))
        # A wrapped line may happen to start with "12. " or "says: ".
        if wraps and last.kind == "paragraph" and not (ends_sentence(above) or above[-1] == ":"):
            kind, mark = (kind, mark) if kind == "heading" else ("paragraph", 0)
        end = line.start + len(line.text)
        if kind == "paragraph" and is_open and (wraps or _goes_on(above, line.text)):
            last.end = end
        else:
            blocks.append(Block(kind, line.start + mark, end))
        above = line.text
    return blocks


def _read_mark(line: str, has_speakers: bool) -> tuple[Kind, int]:
    marks: dict[Kind, re.Pattern[str]] = {"heading": _HEADING, "item": _ITEM, "turn": _SPEAKER}
    for kind, pattern in marks.items():
        match = pattern.match(line)
        if match and (kind != "turn" or has_speakers):
            return kind, match.end()
    return "paragraph", 0


def _wraps(above: str, line: str, width: int) -> bool:
    return _NARROWEST <= width <= _WIDEST and _is_full(above, line, width)


def _is_full(above: str, line: str, width: int) -> bool:
    """Whether the line's first word would hardly have fitted on the line above."""
    return len(above) + len(line.partition(" ")[0]) >= 0.8 * width


def _goes_on(above: str, line: str) -> bool:
    if TIME.match(above) and TIME.match(line):
        return True  # A timeline's entries often have no full stop.
    if ends_sentence(above):
        # A sentence a line is one paragraph. A long line is a paragraph in itself.
        return len(above) <= _WIDEST
    return line.lstrip("*_`[!")[:1].islower() or bool(_GOES_ON.match(above[-1]))


def _looks_like_heading(text: str) -> bool:
    if TIME.match(text):
        return False
    is_short = len(text.split(maxsplit=_HEADING_WORDS)) <= _HEADING_WORDS
    return is_short and not (ends_sentence(text) or text[:1].islower() or _GOES_ON.match(text[-1:]))

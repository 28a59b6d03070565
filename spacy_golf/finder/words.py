"""A Doc's prose as one row of units: its words, and a slot wherever a connective might stand."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import accumulate

from spacy.tokens import Doc

from ..relations import Ranges
from ..relations.sentences import sentence_starts
from .layout import Block, ends_sentence, find_blocks, is_wrapped
from .markup import HIDDEN, hide_markup

# Scripts without spaces: Thai, Lao, Myanmar, Khmer, kana and Han. There each letter is a unit.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
# `\w` leaves out accents and vowel signs.
_MARKS = "".join(x for x in map(chr, range(0x300, 0x3100)) if unicodedata.category(x)[0] == "M")
_LETTERS = rf"[^\W{UNSPACED}]+(?:[{_MARKS}]+[^\W{UNSPACED}]*)*"
_WRAP = rf"(?<=[^\W\d_]|[{_MARKS}])-\r?\n[ \t\0]{{0,9}}(?=[a-zß-öø-ÿа-яα-ω])"
_WORD = re.compile(
    rf"{_LETTERS}(?:(?:{_WRAP}|['’./-]|[,:](?=\d)){_LETTERS})*|--+|\.\.+|[^\s\0][{_MARKS}]*"
)
_WRAPS = re.compile(_WRAP)
_ENDS_A_SENTENCE = re.compile(r"[.!?…।؟]\W{0,4}(?:\s|\Z)|[。！？]")
# No space follows these, so a tokenizer may not have parted them from the next sentence.
_UNSPACED_STOP = re.compile(r"[。！？]+[”’」』）]*")
# The marks of other languages as those that the models have learnt.
_PLAIN = str.maketrans("“”„«»「」『』‘’‚。।，、،；：！？؟（）", '"""""""""\'\'\'..,,,;:!??()')
_CLAUSE_MARKS = {";", ":", "—", "--"}
_SPACED_DASHES = {" -", " –"}
_LOOSE = {",", "-", "–", ">", *_CLAUSE_MARKS}
_LONGEST_FORM = 30


class Kind(IntEnum):
    """A word, or the break at which a slot stands. Trained weights depend on the values."""

    WORD = 0
    CLAUSE = 1
    SENTENCE = 2
    ITEM = 3
    PARAGRAPH = 4
    SECTION = 5


@dataclass
class Words:
    text: str
    kinds: list[Kind] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """As the encoder reads them, after any space. A slot's is empty."""
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.kinds)

    def add(self, kind: Kind, form: str, start: int, end: int) -> None:
        self.kinds.append(kind)
        self.forms.append(form)
        self.starts.append(start)
        self.ends.append(end)

    def has_letters(self, unit: int) -> bool:
        return any(map(str.isalnum, self.forms[unit]))

    def units_in(self, ranges: Ranges) -> list[int]:
        """The words that overlap these characters."""
        return sorted(
            {
                unit
                for start, end in ranges
                for unit in range(bisect_right(self.ends, start), bisect_left(self.starts, end))
                if not self.kinds[unit]
            }
        )

    def ranges_of(self, units: Sequence[int]) -> list[list[int]]:
        """Runs of these words with only whitespace between them, from each one's first word."""
        runs: list[list[int]] = []
        for unit in (each for each in units if not self.kinds[each]):
            if runs and not self.text[self.ends[runs[-1][-1]] : self.starts[unit]].strip():
                runs[-1].append(unit)
            elif self.forms[unit].strip() not in _LOOSE:
                runs.append([unit])
        return [
            [self.starts[run[0]], self.ends[run[-1]]]
            for run in runs
            if any(map(self.has_letters, run))
        ]


def read_words(doc: Doc) -> Words:
    words = Words(doc.text)
    visible = hide_markup(words.text)
    stops = (match.end() for match in _UNSPACED_STOP.finditer(words.text))
    sentences = sorted({*stops, *(doc[i].idx for i in sentence_starts(doc))})
    sentences = [start for start in sentences if not _is_due_to_markup(visible, start)]
    for block, opening in _prose(visible, find_blocks(words.text)):
        starts = sentences[bisect_left(sentences, block.start) : bisect_left(sentences, block.end)]
        _add_block(words, visible, block, opening, sorted([*starts, *_own_lines(visible, block)]))
    return words


def _is_due_to_markup(visible: str, start: int) -> bool:
    """As at the "!" of an image, or the "?" of an address."""
    before = visible[max(start - _LONGEST_FORM, 0) : start].replace(HIDDEN, "").rstrip()
    return visible[start - 1 : start + 1] == 2 * HIDDEN and not ends_sentence(before)


def _prose(visible: str, blocks: Sequence[Block]) -> Iterator[tuple[Block, Kind]]:
    """The blocks to read, each with the break before it."""
    opening, follows_a_step = Kind.SECTION, False
    for block in blocks:
        end = visible[block.start : block.end].rstrip(HIDDEN)
        if block.kind == "other":
            opening, follows_a_step = max(opening, Kind.PARAGRAPH), False
        elif block.kind == "heading" and not end.endswith("?"):
            opening, follows_a_step = Kind.SECTION, False
        else:
            # Items that are whole sentences follow each other as sentences do.
            is_step = block.kind == "item" and ends_sentence(end)
            if block.kind == "item" and opening != Kind.SECTION:
                opening = Kind.SENTENCE if is_step and follows_a_step else Kind.ITEM
            yield block, opening
            opening, follows_a_step = Kind.PARAGRAPH, is_step


def _own_lines(visible: str, block: Block) -> list[int]:
    """Without punctuation, a line break that is no wrap is all that ends a sentence."""
    text = visible[block.start : block.end]
    lines = text.splitlines(keepends=True)
    if _ENDS_A_SENTENCE.search(text) or is_wrapped([line.strip() for line in lines]):
        return []
    return list(accumulate(map(len, lines[:-1]), initial=block.start))


def _add_block(
    words: Words, visible: str, block: Block, opening: Kind, sentences: Sequence[int]
) -> None:
    waiting, passed, end = opening, 0, block.start
    has_letters = False
    for match in _WORD.finditer(visible, block.start, block.end):
        start = match.start()
        is_spaced = bool(visible[end:start].strip(HIDDEN))
        reached = bisect_right(sentences, start)
        if reached > passed and has_letters:
            waiting = max(waiting, Kind.SENTENCE)
        form = _form(match[0])
        if waiting:
            words.add(waiting, "", start, start)
            is_spaced, has_letters = True, False
        form = " " * is_spaced + form
        words.add(Kind.WORD, form, start, match.end())
        has_letters = has_letters or words.has_letters(-1)
        ends_clause = has_letters and (form.strip() in _CLAUSE_MARKS or form in _SPACED_DASHES)
        waiting, passed, end = Kind.CLAUSE if ends_clause else Kind.WORD, reached, match.end()


def _form(word: str) -> str:
    if "\n" in word:
        word = _WRAPS.sub("", word)
    if not word.isascii():
        word = unicodedata.normalize("NFC", word).translate(_PLAIN)
    return word[:_LONGEST_FORM]

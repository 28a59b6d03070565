"""GDTB, laid out as in the GUM repository. Its CoNLL-U files restore the natural text."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..relations import Ranges
from .annotator import read_rows
from .documents import MASKED, Document, Dropped, Items, ReadOptions, is_masked
from .files import find_files, read_document, read_lines

_PDTB = Path("rst/gdtb/pdtb")
# Those whose texts GUM's LICENSE.txt gives as CC BY or CC BY-SA.
COMMERCIAL_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")


@dataclass
class _Restored:
    """A natural text, and its offsets by those of the corpus's tokenised line."""

    text: str = ""
    tokenised: str = ""
    starts: dict[int, int] = field(default_factory=dict)
    ends: dict[int, int] = field(default_factory=dict)
    sentence_starts: list[int] = field(default_factory=list)

    def add(self, gap: str, word: str) -> None:
        if self.text:
            self.text += gap
            self.tokenised += " "
        self.starts[len(self.tokenised)] = len(self.text)
        self.text += word
        self.tokenised += word
        self.ends[len(self.tokenised)] = len(self.text)

    def move(self, ranges: Ranges) -> Ranges:
        return [[self.starts[start], self.ends[end]] for start, end in ranges]


def is_gdtb(path: Path) -> bool:
    return (path / _PDTB).is_dir()


def read_gdtb(path: Path, options: ReadOptions) -> Items:
    for needed in (_PDTB / "gold", _PDTB / "raw", "dep", "splits.md"):
        if not (path / needed).exists():
            raise ValueError(
                f"{path / needed} is missing. GDTB needs a copy of github.com/amir-zeldes/gum."
            )
    splits = _read_splits(path / "splits.md")
    for file in find_files(path / _PDTB / "gold"):
        raw = read_document(path / _PDTB / "raw" / file.parent.name / file.name, options.encoding)
        if is_masked(raw):
            yield from (Dropped(place, MASKED) for place, _ in read_lines(file, options.encoding))
            continue
        conllu = path / "dep" / f"{file.name}.conllu"
        restored = _restore(conllu)
        if restored.tokenised != raw.rstrip("\n"):
            raise ValueError(f"The words of {conllu} differ from GDTB's raw text of {file.name}.")
        document = Document(
            file.name,
            restored.text,
            [],
            str(file),
            split=splits.get(file.name),
            genre=file.name.partition("_")[2].partition("_")[0] or None,
            sentence_starts=restored.sentence_starts,
        )
        for row in read_rows(file, raw, options):
            if isinstance(row, Dropped):
                yield row
                continue
            try:
                arg1, arg2, parts = map(restored.move, (row.arg1, row.arg2, row.connective_parts))
            except KeyError as error:
                yield Dropped(row.place, "bad span list", f"{error} is no word boundary")
            else:
                document.rows.append(replace(row, arg1=arg1, arg2=arg2, connective_parts=parts))
        yield document


def _read_splits(file: Path) -> dict[str, str]:
    splits, split = {}, ""
    for _, line in read_lines(file, None):
        mark, _, name = line.strip().partition(" ")
        if mark == "##":
            split = name.strip()
        elif mark == "*":
            splits[name.strip()] = split
    return splits


def _restore(conllu: Path) -> _Restored:
    restored = _Restored()
    gap = gap_after_range = ""
    range_end = 0
    for place, line in read_lines(conllu, None):
        if line.startswith("#"):
            gap = "\n\n" if line.strip() == "# newpar" else gap
            continue
        fields = line.split("\t")
        if len(fields) != 10:
            raise ValueError(f"{place}: a CoNLL-U line has 10 fields, not {len(fields)}.")
        word_id, word = fields[:2]
        space = "" if "SpaceAfter=No" in fields[9].split("|") else " "
        if "-" in word_id:
            range_end, gap_after_range = int(word_id.split("-")[1]), space
        elif word_id.isdigit():
            starts_sentence = word_id == "1"
            restored.add(gap or " " * starts_sentence, word)
            if starts_sentence:
                restored.sentence_starts.append(len(restored.text) - len(word))
            if int(word_id) < range_end:
                gap = ""
            else:
                gap, range_end = gap_after_range if range_end else space, 0
    return restored

"""A teacher's parse of excerpts, with the probabilities of both its heads."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from multiprocessing import get_context
from operator import attrgetter
from pathlib import Path

import torch
from spacy.language import Language

from ..atomic import write_text
from ..corpora.files import file_digest
from ..hierarchy import Label
from ..pipeline.component import DiscourseLabeller
from ..pipeline.loading import load_for_prediction, model_digest
from ..pipeline.passage_parser import PassageParser
from ..relations import Gold, Record
from ..relations.records import FINDER, SENSELESS_TYPES, TAUGHT, TYPE
from ..versions import FORMAT_VERSION
from .excerpt_files import excerpt_files, read_excerpts, write_excerpts

_RECEIPT = ".teacher.json"
# Below a parser's own, so that a student also learns what the teacher half believes.
_FINDER_THRESHOLD = 0.15
# Most labels have less, and would fill the files.
_LEAST_KEPT = 0.01
# In a worker.
_own_teacher: "Teacher"


@dataclass(frozen=True)
class Teacher:
    model: str
    encoder: str | None
    gpu_id: int
    precision: str | None

    def teach(self, files: tuple[Path, Path]) -> int:
        """From the first file into the second. Gives the number of relations."""
        excerpts = list(read_excerpts(files[0]))
        records: list[list[Record]] = [[] for _ in excerpts]
        nlp, component = self._loaded
        with component.parsing() as parser:
            if not (isinstance(parser, PassageParser) and component.types):
                raise ValueError(f"'{self.model}' is no one-pass parser, so it can't teach.")
            docs = (nlp.make_doc(excerpt.text) for excerpt in excerpts)
            for n, record, features in parser.find(docs, _FINDER_THRESHOLD):
                records[n].append(_lesson(record, math.exp(features["exists"])))
        pairs = zip(excerpts, records, strict=True)
        write_excerpts(
            files[1], (replace(x, records=found, is_partial=False) for x, found in pairs)
        )
        return sum(map(len, records))

    @cached_property
    def _loaded(self) -> tuple[Language, DiscourseLabeller]:
        return load_for_prediction(self.model, self.encoder, self.gpu_id, self.precision)


def untaught_files(
    teacher: Teacher, excerpts: Path, output: Path, per_genre: int = 0
) -> list[tuple[Path, Path]]:
    """Each file that has no counterpart in `output` yet, with that counterpart."""
    files = excerpt_files(excerpts)
    texts = hashlib.sha256("".join(map(file_digest, files)).encode()).hexdigest()
    about = {"format_version": FORMAT_VERSION, "teacher": model_digest(teacher.model), "of": texts}
    receipt, described = output / _RECEIPT, json.dumps(about)
    if not (output.exists() and any(output.iterdir())):
        write_text(receipt, described)
    if not receipt.is_file() or receipt.read_bytes() != described.encode():
        raise ValueError(
            f"{output} is not from this teacher and these excerpts. Choose another output "
            f"folder, or delete it to start again."
        )
    top = excerpts if excerpts.is_dir() else excerpts.parent
    genres = groupby(files, attrgetter("parent"))
    chosen = (file for _, genre in genres for file in islice(genre, per_genre or None))
    pairs = ((file, output / file.relative_to(top)) for file in chosen)
    return [(file, taught) for file, taught in pairs if not taught.exists()]


def teach_files(
    teacher: Teacher, files: Sequence[tuple[Path, Path]], workers: int
) -> Iterator[int]:
    """Each file's number of relations. Each worker loads the teacher."""
    if not workers:
        yield from map(teacher.teach, files)
        return
    given = teacher, max(1, torch.get_num_threads() // workers)
    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, given) as pool:
        yield from pool.map(_teach_in_worker, files)


def _start_worker(teacher: Teacher, threads: int) -> None:
    global _own_teacher
    _own_teacher = teacher
    torch.set_num_threads(threads)


def _teach_in_worker(files: tuple[Path, Path]) -> int:
    return _own_teacher.teach(files)


def _lesson(record: Record, exists: float) -> Record:
    taught = {
        level: {name: round(share, 3) for name, share in shares.items() if share >= _LEAST_KEPT}
        for level, shares in record["scores"].items()
    }
    label = Label(record["sense"], record["connective"])
    gold = Gold((label,), record["type"])
    # No teacher has learnt the senses of these.
    if record["type"] in SENSELESS_TYPES:
        gold, taught = Gold((), record["type"]), {TYPE: taught[TYPE]}
    return record | {
        "gold": gold.to_dict(),
        TAUGHT: taught | {FINDER: {"exists": round(exists, 3)}},
    }

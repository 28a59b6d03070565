"""What `predict` tells as it goes: a progress bar, and the records that it skips."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, TypeVar

from tqdm import tqdm

from ..atomic import replacing
from ..corpora.documents import Dropped
from ..versions import FORMAT_VERSION
from .output import printable

Result = TypeVar("Result")


@dataclass
class Progress:
    bar: tqdm
    errors: TextIO | None
    skipped: int = 0

    def report(self, count: int, dropped: Iterable[Dropped]) -> None:
        self.bar.update(count)
        for row in dropped:
            self.skipped += 1
            tqdm.write(f"Skipped {printable(row)}", file=sys.stderr)
            if self.errors:
                line = {"format_version": FORMAT_VERSION, **row._asdict()}
                print(json.dumps(line), file=self.errors)

    def kept(self, results: Iterable[Result | Dropped]) -> Iterator[Result]:
        for result in results:
            if isinstance(result, Dropped):
                self.report(0, [result])
            else:
                self.report(1, [])
                yield result


@contextmanager
def watching(errors: Path | None) -> Iterator[Progress]:
    """A job that ends with no errors leaves no error file."""
    with ExitStack() as stack:
        file = None
        if errors:
            scratch = stack.enter_context(replacing(errors))
            file = stack.enter_context(scratch.open("w", encoding="utf-8"))
        bar = tqdm(desc="Labelling", unit=" docs", disable=None, leave=False)
        progress = Progress(stack.enter_context(bar), file)
        yield progress
    if errors and errors.is_file() and not progress.skipped:
        errors.unlink()

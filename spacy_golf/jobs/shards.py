"""Output in whole shards, each with a receipt, so that a killed job can go on."""

import gzip
import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from ..atomic import replacing, write_text
from ..corpora.documents import Dropped
from ..versions import FORMAT_VERSION, check_format_version
from .worker import Item, Predictor, cut

_CHARACTERS_PER_SHARD = 200_000
_RECEIPTS = ".receipts"


class Shard(NamedTuple):
    number: int
    items: list[Item]


class Output(NamedTuple):
    """What a shard gave."""

    data: bytes
    dropped: list[Dropped]


def cut_shards(items: Iterable[Item], size: int) -> Iterator[Shard]:
    return (Shard(*each) for each in enumerate(cut(items, _CHARACTERS_PER_SHARD, size)))


def label_shard(labeller: Predictor, items: Iterable[Item], compress: bool) -> Output:
    results = list(labeller.lines(items))
    data = "".join(each for each in results if isinstance(each, str)).encode()
    dropped = [each for each in results if isinstance(each, Dropped)]
    return Output(gzip.compress(data, 3, mtime=0) if compress else data, dropped)


@dataclass
class ShardFolder:
    folder: Path
    settings: str
    compress: bool
    is_scratch: bool
    """Then another job's shards are replaced. Otherwise they are someone's results."""

    def is_done(self, shard: Shard) -> bool:
        file = self._file(shard.number)
        if not file.exists():
            return False
        receipt = self._receipt(shard.number)
        if not receipt.exists():
            raise self._not_ours(file)
        count, digest, _ = self._read(shard.number)
        is_same = digest == self._digest(shard.items[:count])
        if not (is_same or self.is_scratch):
            raise self._not_ours(file)
        # The input may have grown since its last shard was written.
        return is_same and count == len(shard.items)

    def dropped(self, number: int) -> list[Dropped]:
        return self._read(number)[2]

    def write(self, shard: Shard, output: Output) -> None:
        # In this order, a shard never stands beside another's receipt.
        self._file(shard.number).unlink(missing_ok=True)
        about = {
            "format_version": FORMAT_VERSION,
            "items": len(shard.items),
            "digest": self._digest(shard.items),
            "dropped": output.dropped,
        }
        write_text(self._receipt(shard.number), json.dumps(about))
        with replacing(self._file(shard.number)) as scratch:
            scratch.write_bytes(output.data)

    def check_end(self, count: int) -> None:
        if self._file(count).exists():
            raise self._not_ours(self._file(count))

    def join(self, count: int, output: Path) -> None:
        with replacing(output) as scratch, scratch.open("wb") as file:
            for number in range(count):
                file.write(self._file(number).read_bytes())

    def _read(self, number: int) -> tuple[int, str, list[Dropped]]:
        receipt = self._receipt(number)
        try:
            about = json.loads(receipt.read_bytes())
        except ValueError:
            raise ValueError(f"{receipt} is damaged. Delete {self._file(number)}.") from None
        check_format_version(about.get("format_version"), str(receipt))
        return about["items"], about["digest"], [Dropped(*each) for each in about["dropped"]]

    def _digest(self, items: list[Item]) -> str:
        """Without the places, so that the input may move."""
        contents = [
            (item.reason, item.record)
            if isinstance(item, Dropped)
            else (item.id, item.text, item.extra, [vars(row) | {"place": ""} for row in item.rows])
            for item in items
        ]
        return hashlib.sha256(json.dumps([self.settings, contents]).encode()).hexdigest()

    def _file(self, number: int) -> Path:
        return self.folder / f"part-{number:06}.jsonl{'.gz' * self.compress}"

    def _receipt(self, number: int) -> Path:
        return self.folder / _RECEIPTS / f"{number:06}.json"

    def _not_ours(self, file: Path) -> ValueError:
        return ValueError(
            f"{file} is from another input, model or setting. Choose another output folder, or "
            f"delete {self.folder} to start again."
        )


Run = Callable[[Iterable[Shard], bool], Iterator[tuple[Shard, Output]]]


def write_shards(
    shards: Iterable[Shard],
    output: Path,
    *,
    as_folder: bool,
    settings: str,
    run: Run,
    report: Callable[[int, list[Dropped]], None],
) -> None:
    """Write what is missing. `report` gets each shard's size and bad records, in order."""
    path = output if as_folder else output.with_name(f".shards-{output.name}")
    folder = ShardFolder(path, settings, output.suffix.lower() == ".gz", not as_folder)
    sizes: list[int] = []
    reported = 0

    def missing() -> Iterator[Shard]:
        is_waiting = False
        for shard in shards:
            sizes.append(len(shard.items))
            if not folder.is_done(shard):
                is_waiting = True
                yield shard
            elif not is_waiting:
                report_up_to(len(sizes))

    def report_up_to(end: int) -> None:
        nonlocal reported
        for number in range(reported, end):
            report(sizes[number], folder.dropped(number))
        reported = end

    with _alone_in(path, output):
        for shard, result in run(missing(), folder.compress):
            folder.write(shard, result)
            report_up_to(shard.number + 1)
        report_up_to(len(sizes))
        if as_folder:
            folder.check_end(len(sizes))
        else:
            folder.join(len(sizes), output)
    if not as_folder:
        shutil.rmtree(path)


@contextmanager
def _alone_in(folder: Path, output: Path) -> Iterator[None]:
    (folder / _RECEIPTS).mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / _RECEIPTS / "lock", blocking=False):
            yield
    except Timeout:
        raise ValueError(f"Another run is writing {output}.") from None

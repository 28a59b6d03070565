"""Where shards are labelled: in this process, or on a Dask cluster."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ..devices import use_gpu
from ..extras import require
from .shards import Output, Shard, label_shard
from .worker import Item, Predictor

_SHARDS_PER_WORKER = 3
# A worker's threads share its one model.
_ONE_AT_A_TIME = threading.Lock()


@dataclass
class Here:
    labeller: Predictor

    def describe(self) -> str:
        return self.labeller.describe()

    def run(self, shards: Iterable[Shard], compress: bool) -> Iterator[tuple[Shard, Output]]:
        return ((shard, label_shard(self.labeller, shard.items, compress)) for shard in shards)


@dataclass
class Cluster:
    """Texts and results travel through Dask, so the workers need no shared disk."""

    labeller: Predictor
    client: Any

    def describe(self) -> str:
        return self._description

    @cached_property
    def _description(self) -> str:
        return self.client.submit(self.labeller.describe, pure=False).result()

    def run(self, shards: Iterable[Shard], compress: bool) -> Iterator[tuple[Shard, Output]]:
        waiting: deque[tuple[Shard, Any]] = deque()
        for shard in shards:
            task = _Task(self.labeller, self.describe(), shard.items, compress)
            waiting.append((shard, self.client.submit(task.run, pure=False)))
            while len(waiting) > _SHARDS_PER_WORKER * max(1, len(self.client.nthreads())):
                yield _result(*waiting.popleft())
        while waiting:
            yield _result(*waiting.popleft())


@contextmanager
def runner(labeller: Predictor, scheduler: str | None) -> Iterator[Here | Cluster]:
    if scheduler is None:
        yield Here(labeller)
        return
    with require("distributed", "dask").Client(scheduler, set_as_default=False) as client:
        yield Cluster(labeller, client)


@dataclass
class _Task:
    """Dask would take a list of arguments apart, and look for tasks in the users' texts."""

    labeller: Predictor
    description: str
    items: list[Item]
    compress: bool

    def run(self) -> Output:
        with _ONE_AT_A_TIME:
            use_gpu(self.labeller.gpu_id)
            return label_shard(_loaded(self.labeller, self.description), self.items, self.compress)


@lru_cache(maxsize=1)
def _loaded(labeller: Predictor, description: str) -> Predictor:
    """The first of equal predictors, which keeps its pipeline."""
    if labeller.describe() != description:
        raise ValueError(f"The workers have different versions of the model '{labeller.model}'.")
    return labeller


def _result(shard: Shard, future: Any) -> tuple[Shard, Output]:
    distributed = require("distributed", "dask")
    try:
        return shard, future.result()
    except distributed.KilledWorker:
        raise OSError(
            f"Several workers died on the shard that starts at {shard.items[0].place}. They may "
            f"need more memory. The same command goes on from there."
        ) from None
    except distributed.CancelledError:
        raise OSError("The scheduler has gone. The same command goes on from here.") from None

"""The reader for long runs: excerpts drawn from several sources, in shares that may change."""

import math
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..corpora.files import find_files
from ..parser.examples import ALSO_ALONE
from .documents import read_annotated
from .excerpt_files import excerpt_files, lines_of
from .excerpts import Excerpt
from .reader import Reader
from .roughening import Variety

# It makes an excerpt only when asked, so that a process can pass over those of others.
Draw = Callable[[], Excerpt]


@registry.readers("spacy_golf.Mixture.v1")
def make_mixture_reader(
    sources: dict[str, dict[str, Any]],
    steps: int,
    batch_size: int,
    words: int = 170,
    lone_pairs: float = 0.2,
    run_together: float = 0.1,
    unpunctuated: float = 0.1,
    hide_connectives: list[str] = [],  # noqa: B006
    seed: int = 0,
) -> Reader:
    """Draw excerpts without end, for `spacy_golf.GOLF.v2` and `max_epochs = -1`.

    sources: for each name, a `path` to `.spacy` files or excerpts, or null, and its `weights`.
        Each weight holds for an equal part of the run.
    steps, batch_size: those of the run.
    The other settings are those of `spacy_golf.Documents.v1`.
    """
    if min(steps, batch_size) < 1 or words < 4:
        raise ValueError("`steps` and `batch_size` must be at least 1, and `words` at least 4.")
    for name, source in sources.items():
        weights = source.get("weights")
        is_list = isinstance(weights, list) and all(isinstance(x, int | float) for x in weights)
        if source.keys() != {"path", "weights"} or not (is_list and weights) or min(weights) < 0:
            raise ValueError(f"The source '{name}' needs a `path`, and `weights` of 0 or more.")
    given = [_Source(Path(x["path"]), x["weights"]) for x in sources.values() if x["path"]]
    variety = Variety(lone_pairs, run_together, unpunctuated, hide_connectives)
    return Mixture(given, steps, batch_size, words, variety, seed)


@dataclass(frozen=True)
class _Source:
    path: Path
    weights: Sequence[float]

    def weight_at(self, progress: float) -> float:
        return self.weights[min(int(progress * len(self.weights)), len(self.weights) - 1)]


@dataclass(frozen=True)
class Mixture:
    sources: Sequence[_Source]
    steps: int
    batch_size: int
    words: int
    variety: Variety
    seed: int

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return (draw().example(nlp) for batch in self.batches(nlp) for draw in batch)

    def batches(self, nlp: Language) -> Iterator[list[Draw]]:
        """A source gives all that it has before it repeats."""
        if not self.sources:
            raise ValueError("No source has a path. Give --paths.train and --paths.dev.")
        chance = random.Random(self.seed)
        read = [(source, self._stream(source.path, nlp, chance)) for source in self.sources]
        streams = [stream for _, stream in read if stream]
        for step in count():
            weights = [source.weight_at(step / self.steps) for source, stream in read if stream]
            if not any(weights):
                raise ValueError(f"No source has a weight above 0 at step {step}.")
            drawn = map(next, chance.choices(streams, weights, k=self.batch_size))
            yield [partial(self._varied, draw, chance.getrandbits(64)) for draw in drawn]

    def _varied(self, draw: Draw, seed: int) -> Excerpt:
        chance = random.Random(seed)
        excerpt = self.variety.roughened(draw(), chance)
        records = [x | {ALSO_ALONE: self.variety.picks_as_lone(x, chance)} for x in excerpt.records]
        return replace(excerpt, records=records)

    def _stream(self, path: Path, nlp: Language, chance: random.Random) -> Iterator[Draw] | None:
        if path.exists() and any(file.suffix == ".spacy" for file in find_files(path)):
            texts = [Excerpt.of(doc) for doc in read_annotated(path, nlp)]
            return _cut_anew(texts, self.words, chance)
        genres: dict[Path, list[Draw]] = {}
        for file in excerpt_files(path):
            genres.setdefault(file.parent, []).extend(line.excerpt for line in lines_of(file))
        if not any(genres.values()):
            warnings.warn(f"{path} holds no excerpts, and is left out.", stacklevel=1)
            return None
        return _evened(list(filter(None, genres.values())), chance)


def _cut_anew(texts: Sequence[Excerpt], words: int, chance: random.Random) -> Iterator[Draw]:
    while True:
        draws = [partial(text.part, *cut) for text in texts for cut in text.cuts(words, chance)]
        yield from chance.sample(draws, len(draws))


def _evened(genres: Sequence[list[Draw]], chance: random.Random) -> Iterator[Draw]:
    """Each genre as often as the root of its size says."""
    streams = [cycle(chance.sample(draws, len(draws))) for draws in genres]
    weights = [math.sqrt(len(draws)) for draws in genres]
    while True:
        yield from islice(chance.choices(streams, weights)[0], 1)

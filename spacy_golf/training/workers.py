"""Training steps whose batches other processes prepare. One process can't keep a GPU busy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import methodcaller
from time import perf_counter
from typing import Any

from spacy.language import Language
from torch import Generator
from torch.utils.data import DataLoader, Dataset

from ..pipeline.loading import find_component
from ..pipeline.passage_parser import PassageParser, Prepared
from .mixture import Draw, Mixture
from .reader import Reader


@dataclass
class _Batches(Dataset):
    nlp: Language
    parser: PassageParser
    batches: Sequence[list[Draw]]

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, index: int) -> tuple[Prepared, int] | str:
        """With its number of words, or what is wrong with it, which torch would bury."""
        try:
            # In the order that spaCy's loop gives them.
            examples = sorted((draw().example(self.nlp) for draw in self.batches[index]), key=len)
            return self.parser.prepare(examples), sum(map(len, examples))
        except ValueError as error:
            return str(error)


def prepared_steps(
    nlp: Language, settings: dict[str, Any], corpus: Reader, first_step: int, workers: int
) -> Iterator[tuple[dict[str, Any], bool]]:
    """What spaCy's loop says of each step, and whether it was the last."""
    component, last = find_component(nlp), settings["max_steps"]
    if not (isinstance(corpus, Mixture) and isinstance(component.learner, PassageParser)):
        raise ValueError("--workers is for spacy_golf.GOLF.v2 with spacy_golf.Mixture.v1.")
    if not last or settings["accumulate_gradient"] > 1 or settings["annotating_components"]:
        raise ValueError(
            "--workers needs training.max_steps, and can't accumulate gradients or run "
            "annotating components."
        )
    batches = list(islice(corpus.batches(nlp), first_step, last + 1))
    loader = DataLoader(
        _Batches(nlp, component.learner, batches),
        batch_size=None,
        collate_fn=_as_it_is,
        num_workers=workers,
        # Its own, so that dropout draws what it would without workers.
        generator=Generator(),
    )
    started, words = perf_counter(), 0
    for step, item in enumerate(loader, start=first_step):
        if isinstance(item, str):
            raise ValueError(item)
        if settings["before_update"]:
            settings["before_update"](nlp, {"step": step, "epoch": 0})
        loss = component.learn(methodcaller("learn", item[0]), settings["optimizer"])
        settings["optimizer"].step_schedules()
        words += item[1]
        info = {"epoch": 0, "step": step, "losses": {component.name: loss}, "checkpoints": []}
        yield info | {"seconds": int(perf_counter() - started), "words": words}, step == last


def _as_it_is(item: Any) -> Any:
    return item

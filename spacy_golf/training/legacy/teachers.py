"""Several teachers as one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from ...encoder.pairs import Pair
from ...labeller.lessons import as_lesson
from ...pipeline.component import DiscourseLabeller
from ...relations import Record
from ...relations.records import TYPE


@dataclass(frozen=True)
class Teachers:
    """One model, or several whose probabilities are averaged."""

    members: Sequence[DiscourseLabeller]

    def __post_init__(self) -> None:
        for member in self.members:
            member.require_weights()
        hierarchies = [member.hierarchy for member in self.members]
        if len({(frozenset(each.levels["top"]), each.depth) for each in hierarchies}) > 1:
            raise ValueError("The teachers must have the same top-level senses and sense levels.")

    @property
    def parsers(self) -> list[DiscourseLabeller]:
        """The members that have learnt what a connective in the text means."""
        return [member for member in self.members if "Explicit" in member.types]

    def __call__(self, pairs: Sequence[Pair]) -> list[Record]:
        """The labels stand as the gold ones, and the probabilities stay beside them."""
        answers: list[list[Record]] = [[] for _ in pairs]
        for member in self.members:
            is_parser = member in self.parsers
            asked = [n for n, pair in enumerate(pairs) if is_parser or not pair.connective]
            for n, answer in zip(
                asked, member.label_pairs([pairs[n] for n in asked])[0], strict=True
            ):
                answers[n].append(answer)
        return [as_lesson(_agreed(each)) for each in answers]


def _agreed(answers: Sequence[Record]) -> Record:
    """Each level's mean over the answers that have it, with the answer that the means favour."""
    if len(answers) == 1:
        return answers[0]
    levels: dict[str, list[dict[str, float]]] = defaultdict(list)
    for answer in answers:
        for level, scores in answer["scores"].items():
            levels[level].append(scores)
    means = {
        level: {
            name: sum(scores.get(name, 0) for scores in given) / len(given)
            for name in dict.fromkeys(chain(*given))
        }
        for level, given in levels.items()
    }
    judged = "second" if "second" in means else "top"
    best = max(answers, key=lambda answer: means[judged][answer[judged]])
    kind = max(means[TYPE], key=means[TYPE].__getitem__) if TYPE in means else None
    return best | {"type": kind, "scores": means, "confidence": means[judged][best[judged]]}

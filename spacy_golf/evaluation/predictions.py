"""Another system's predictions, matched to gold relations by the text of their arguments."""

from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

from ..corpora.documents import PREDICTED_KEYS, Document, ReadOptions, Row, pair_key
from ..corpora.formats import FORMATS, choose_format
from ..corpora.spelling import SenseSpelling
from ..hierarchy import Hierarchy, Label, cut_sense, spelling_key
from ..hierarchy.senses import spell_connective
from ..relations import Gold, Relation
from .results import Evaluation

Prediction = dict[str, str | None]
# The gold data may hold an earlier model's.
_UNSTATED = {"type": None, "confidence": None}


def evaluate_file(
    path: Path, gold: Sequence[Relation], hierarchy: Hierarchy | None, encoding: str | None = None
) -> Evaluation:
    """A gold relation without a prediction counts as wrong."""
    gold_labels = [label for relation in gold for label in (relation.gold or Gold()).labels]
    spelling = SenseSpelling((label.sense for label in gold_labels), hierarchy)
    # A pair of arguments can have several relations, which their types tell apart.
    waiting: dict[tuple[str, str], dict[str, deque[Prediction]]] = defaultdict(dict)
    for item in FORMATS[choose_format(path, None)].read(path, ReadOptions(encoding)):
        if not isinstance(item, Document):
            continue
        for row in item.rows:
            texts = ("".join(item.text[a:b] for a, b in arg) for arg in (row.arg1, row.arg2))
            queue = waiting[pair_key(*texts)].setdefault(spelling_key(row.type or ""), deque())
            queue.append(_prediction(row, spelling))
    relations = []
    for relation in gold:
        by_type = waiting[pair_key(relation.arg1_text, relation.arg2_text)]
        kind = spelling_key((relation.gold or Gold()).type or "")
        found = by_type.get(kind) or next(filter(None, by_type.values()), None)
        prediction = found.popleft() if found else dict.fromkeys(PREDICTED_KEYS)
        relations.append(Relation(relation.doc, relation | _UNSTATED | prediction))
    predicted = [Label(r.sense, r["connective"]) for r in relations if r.sense]
    if not predicted:
        raise ValueError(f"{path} has no prediction for any gold pair. Are the arguments the same?")
    depth = max(label.sense.count(".") + 1 for label in predicted)
    has_connectives = any(label.connective for label in predicted)
    known = hierarchy or Hierarchy.from_labels(gold_labels + predicted)
    known = known.cut(depth, connectives=has_connectives)
    if has_connectives and not known.connectives:
        known = known.with_connectives_of(gold_labels + predicted)
    return Evaluation(str(path), known, relations, hierarchy_is_inferred=hierarchy is None)


def _prediction(row: Row, spelling: SenseSpelling) -> Prediction:
    given = row.predicted or (row.labels[0]._asdict() if row.labels else {})
    top, second, sense = (given.get(key) for key in ("top", "second", "sense"))
    try:
        top, second, sense = (name and spelling.spell(name) for name in (top, second, sense))
    except ValueError as error:
        raise ValueError(f"{row.place}: {error}") from None
    sense = sense or second or top
    return {
        "top": top or (sense and cut_sense(sense, 1)),
        "second": second or (sense and cut_sense(sense, 2)),
        "sense": sense,
        "connective": spell_connective(given.get("connective") or "") or None,
    }

"""Senses as DISRPT's `label` column names them. Its scorer compares that column as strings."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ..hierarchy import cut_sense, spelling_key

# The 17 labels of 2025, with the PDTB 3.0 and 2.0 senses that each stands for. Senses that the
# shared task's open files lack stand beside their nearest relative.
_SENSES_BY_LABEL = {
    "alternation": "Disjunction, Alternative",
    "attribution": "",
    "causal": "Contingency, Cause, Negative-cause",
    "comment": "",
    "concession": "Comparison, Concession, Concession+SpeechAct, Pragmatic concession",
    "condition": "Condition, Condition+SpeechAct, Negative-condition, "
    "Negative-condition+SpeechAct, Pragmatic condition",
    "conjunction": "Expansion, Conjunction, List",
    "contrast": "Contrast, Exception, Substitution, Pragmatic contrast",
    "elaboration": "Instantiation, Level-of-detail",
    "explanation": "Cause+Belief, Cause+SpeechAct, Pragmatic cause",
    "frame": "",
    "mode": "Manner, Similarity",
    "organization": "",
    "purpose": "Purpose, Goal",
    "query": "Hypophora",
    "reformulation": "Equivalence, Restatement",
    "temporal": "Temporal, Asynchronous, Synchronous, Synchrony",
}
_LABEL_2025 = {
    spelling_key(sense): label
    for label, senses in _SENSES_BY_LABEL.items()
    for sense in [label, *filter(None, senses.split(","))]
}


class LabelVocabulary:
    """Learnt from a whole file's pairs of `orig_label` and `label`, and the same for every row."""

    def __init__(self, pairs: Iterable[tuple[str, str]], *, is_2025: bool) -> None:
        """`is_2025` decides only for a file without labels."""
        self._labels: dict[str, str] = {}
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        for senses, label in pairs:
            if label.strip() in ("", "_"):
                continue
            self._labels.setdefault(spelling_key(label), label.strip())
            # Of several senses, the label may stand for any.
            if ";" not in senses:
                for key in set(_keys(senses)):
                    self._counts[key][label.strip()] += 1
        self._is_2025 = self._labels.keys() <= _SENSES_BY_LABEL.keys() if self._labels else is_2025
        paths = [label for label in self._labels.values() if "." in label]
        self._is_lower = bool(paths) and all(map(str.islower, paths))

    def label_of(self, sense: str) -> str:
        for key in _keys(sense):
            if key in self._counts:
                return self._counts[key].most_common(1)[0][0]
        short = cut_sense(sense, 2)
        unified = _LABEL_2025.get(spelling_key(short.rpartition(".")[2]))
        for key in filter(None, (spelling_key(short), unified)):
            if key in self._labels:
                return self._labels[key]
        if self._is_2025 and unified:
            return unified
        return short.lower() if self._is_lower else short


def _keys(sense: str) -> tuple[str, str]:
    """Of the whole sense, and of its first two levels."""
    key = spelling_key(sense)
    return key, ".".join(key.split(".")[:2])

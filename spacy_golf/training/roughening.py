"""Sentences as people also write them: run together, unpunctuated, or with no connective."""

import random
import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from ..encoder.normalize import lower_first
from ..hierarchy import Label
from ..hierarchy.senses import spell_connective
from ..relations import Gold, Record
from ..relations.records import TAUGHT
from .excerpts import Edit, Excerpt

_JOINTS = ("; ", "; ", ", ", ", ", ", ", ": ", " - ", " — ")
_PUNCTUATION = re.compile(r"[.,;:!?…]+(?!\w)|[\"“”()—]")
_AFTER_CONNECTIVE = re.compile(r",? (?=\w)")
_ON_OWN_LINES = 0.25
_HIDDEN_SHARE = 0.25
# A connective tells so much that its pairs need less practice.
_SIGNALLED_SHARE = 1 / 3


@dataclass(frozen=True)
class Variety:
    """The readers' settings of these names."""

    lone_pairs: float
    run_together: float
    unpunctuated: float
    hide_connectives: Collection[str]

    def __post_init__(self) -> None:
        if not all(0 <= x <= 1 for x in (self.lone_pairs, self.run_together, self.unpunctuated)):
            raise ValueError(
                "`lone_pairs`, `run_together` and `unpunctuated` are shares, from 0 to 1."
            )

    def roughened(self, excerpt: Excerpt, chance: random.Random) -> Excerpt:
        excerpt = hide_connectives(excerpt, self.hide_connectives, _HIDDEN_SHARE, chance)
        if chance.random() < self.unpunctuated:
            return without_punctuation(excerpt, chance)
        return run_together(excerpt, self.run_together, chance)

    def picks_as_lone(self, record: Record, chance: random.Random) -> bool:
        share = self.lone_pairs * (_SIGNALLED_SHARE if record["connective_parts"] else 1)
        return chance.random() < share


def run_together(excerpt: Excerpt, share: float, chance: random.Random) -> Excerpt:
    """Join some implicitly related sentences with a semicolon, comma, colon or dash."""
    edits = []
    for at in sorted({record["arg2"][0][0] for record in excerpt.records if _is_implicit(record)}):
        if (
            at in excerpt.sentences
            and excerpt.text[at - 2 : at] == ". "
            and chance.random() < share
        ):
            small = lower_first(excerpt.text[at : at + 2])[0]
            edits += [Edit(at - 2, at, chance.choice(_JOINTS)), Edit(at, at + 1, small)]
    return excerpt.edited(edits)


def without_punctuation(excerpt: Excerpt, chance: random.Random) -> Excerpt:
    text = excerpt.text
    edits = [Edit(*match.span(), " " * (match[0] == "—")) for match in _PUNCTUATION.finditer(text)]
    if chance.random() < _ON_OWN_LINES:
        edits += [Edit(at - 1, at, "\n") for at in excerpt.sentences if text[at - 1 : at] == " "]
    bare = excerpt.edited(edits)
    return replace(bare, text="".join(letter.lower()[0] for letter in bare.text))


def hide_connectives(
    excerpt: Excerpt, senses: Collection[str], share: float, chance: random.Random
) -> Excerpt:
    """Make some relations implicit whose connective opens the sentence after Arg1."""
    records, edits = list(excerpt.records), []
    for n, record in enumerate(records):
        gold = Gold.from_dict(record["gold"])
        if gold.type != "Explicit" or len(record["connective_parts"]) != 1 or TAUGHT in record:
            continue
        [(start, end)] = record["connective_parts"]
        rest = _AFTER_CONNECTIVE.match(excerpt.text, end)
        is_alone = sum(start <= each["arg2"][0][0] <= end + 2 for each in excerpt.records) == 1
        is_between = start in excerpt.sentences and 0 <= start - record["arg1"][-1][1] <= 1
        is_wanted = gold.top in senses or gold.second in senses
        if rest and is_alone and is_between and is_wanted and chance.random() < share:
            label = Label(gold.senses[0], spell_connective(excerpt.text[start:end]))
            records[n] = record | {
                "connective_parts": [],
                "gold": Gold((label,), "Implicit").to_dict(),
            }
            at = rest.end()
            edits += [Edit(start, at), Edit(at, at + 1, excerpt.text[at].upper())]
    return replace(excerpt, records=records).edited(set(edits))


def _is_implicit(record: Record) -> bool:
    return record["gold"]["type"] == "Implicit" and record["arg1"][-1][1] <= record["arg2"][0][0]

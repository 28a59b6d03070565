"""From two argument strings to one sequence of wordpieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..hierarchy.senses import spell_connective
from .normalize import lower_first, normalize_argument, upper_first

InputForm = Literal["pair", "slot"]
MIN_LENGTH = 8


@dataclass(frozen=True, kw_only=True)
class InputSettings:
    form: InputForm
    max_length: int
    normalize: bool


class Pair(NamedTuple):
    arg1: str
    arg2: str
    connective: str = ""
    """One that stands in the text."""


class EncodedPair(NamedTuple):
    ids: list[int]
    type_ids: list[int]
    arg2_start: int
    anchor: int
    """The position at which the relation vector is read."""
    truncated: bool


class PairTokenizer:
    """Lays out `<s> Arg1 </s></s> Arg2 </s>` or `<s> Arg1 <mask> arg2 </s>`.

    A connective from the text goes before the mask, or else before Arg2.
    The special tokens and type ids are copied from a pair that the tokenizer encodes itself.
    """

    def __init__(self, tokenizer: Any, settings: InputSettings) -> None:
        self._tokenizer = tokenizer
        self._settings = settings
        self._slot = settings.form == "slot"
        if self._slot and tokenizer.mask_token_id is None:
            raise ValueError('This encoder has no mask token. Set input_form = "pair".')
        probe = tokenizer("a", "b", return_token_type_ids=True)
        ids, owners = probe["input_ids"], probe.sequence_ids()
        first, second = ([i for i, n in enumerate(owners) if n == owner] for owner in (0, 1))
        self._prefix, self._suffix = ids[: first[0]], ids[second[-1] + 1 :]
        self._middle = [tokenizer.mask_token_id] if self._slot else ids[first[-1] + 1 : second[0]]
        self._arg2_type = 0 if self._slot else probe["token_type_ids"][second[0]]
        self._room = settings.max_length - len(self._prefix + self._middle + self._suffix)
        self._special = set(tokenizer.all_special_ids)

    def __call__(self, pairs: Sequence[Pair]) -> list[EncodedPair]:
        if not pairs:
            return []
        firsts, seconds = ([" ".join(pair[n].split()) for pair in pairs] for n in (0, 1))
        if self._settings.normalize:
            firsts, seconds = (
                [upper_first(normalize_argument(text)) for text in texts]
                for texts in (firsts, seconds)
            )
        signals = [spell_connective(pair.connective) for pair in pairs]
        if not self._slot:
            arg1, arg2 = self._pieces(firsts), self._pieces(_spaced(signals, seconds))
        else:
            # Normalised arguments are punctuated as one sentence, which a masked LM expects.
            comma, stop = (",", ".") if self._settings.normalize else ("", "")
            arg1 = self._pieces(_spaced([text + comma for text in firsts], signals))
            lowered = self._pieces([f" {lower_first(text)}{stop}" for text in seconds])
            as_given = self._pieces([f" {text}{stop}" for text in seconds])
            # A name keeps its capital: in lower case it falls into more pieces.
            arg2 = [min(both, key=len) for both in zip(lowered, as_given, strict=True)]
        return [self._join(*both) for both in zip(arg1, arg2, strict=True)]

    def _pieces(self, texts: list[str]) -> list[list[int]]:
        encoded = self._tokenizer(
            texts, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        # Some vocabularies still match a literal "</s>", and some texts give no piece at all.
        unknown = self._tokenizer.unk_token_id
        return [
            [unknown if i in self._special else i for i in ids] or [unknown]
            for ids in encoded["input_ids"]
        ]

    def _join(self, arg1: list[int], arg2: list[int]) -> EncodedPair:
        # Each argument is sure of half the room, and gets what the other leaves.
        keep1 = min(len(arg1), max(self._room // 2, self._room - len(arg2)))
        kept1 = arg1[-keep1:] if self._slot else arg1[:keep1]
        first = self._prefix + kept1 + self._middle
        second = arg2[: self._room - keep1] + self._suffix
        return EncodedPair(
            ids=first + second,
            type_ids=[0] * len(first) + [self._arg2_type] * len(second),
            arg2_start=len(first),
            anchor=len(first) - 1 if self._slot else 0,
            truncated=len(arg1) + len(arg2) > self._room,
        )


def _spaced(firsts: list[str], seconds: list[str]) -> list[str]:
    return [" ".join(filter(None, both)) for both in zip(firsts, seconds, strict=True)]

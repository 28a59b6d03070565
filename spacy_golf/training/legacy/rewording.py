"""New text from old: a masked LM replaces some of the words."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from thinc.api import get_torch_default_device

from ...encoder.batching import chunk_by_length, default_budget
from ...encoder.hub import load_masked_lm, load_tokenizer
from ...encoder.precision import use_bf16

Texts = tuple[str, str]

# Shorter words are mostly grammar.
_WORD = re.compile(r"\b([^\W\d_]{4,})\b")
_SHARE = 0.3
_MOST_PIECES = 128
# With the old word among these, there is still another to draw.
_DRAWS = 2


class Reworder:
    def __init__(self, encoder: str, seed: int = 0) -> None:
        self._tokenizer = tokenizer = load_tokenizer(encoder)
        masked_lm = load_masked_lm(encoder)
        if masked_lm is None:
            raise ValueError(f"Rewording needs a masked LM, and the encoder '{encoder}' is none.")
        self._device = get_torch_default_device()
        self._masked_lm = masked_lm.to(self._device).eval()
        vocabulary = range(masked_lm.config.vocab_size)
        self._words = [word.strip() for word in tokenizer.batch_decode([[n] for n in vocabulary])]
        self._is_word = torch.tensor([word.isalpha() for word in self._words], device=self._device)
        self._chance = random.Random(seed)
        self._generator = torch.Generator(self._device).manual_seed(seed)

    def __call__(self, pairs: Sequence[Texts]) -> list[Texts]:
        """Each pair is read as one text, so that its new words fit both arguments."""
        gaps = [[self._choose_gaps(text) for text in pair] for pair in pairs]
        texts = [" ".join(map(self._masked, *both)) for both in zip(pairs, gaps, strict=True)]
        rows = self._tokenizer(texts, truncation=True, max_length=_MOST_PIECES)["input_ids"]
        reworded = {}
        for group in chunk_by_length(list(map(len, rows)), default_budget(self._device)):
            for n, drawn in zip(group, self._draw([rows[n] for n in group]), strict=True):
                first, second = (_filled(*x, drawn) for x in zip(pairs[n], gaps[n], strict=True))
                reworded[n] = first, second
        return [reworded[n] for n in range(len(pairs))]

    def _choose_gaps(self, text: str) -> list[int]:
        """Places in the list that `_WORD.split` gives."""
        places = range(1, len(_WORD.split(text)), 2)
        is_safe = self._tokenizer.mask_token not in text
        return [n for n in places if is_safe and self._chance.random() < _SHARE]

    def _masked(self, text: str, gaps: Sequence[int]) -> str:
        mask = self._tokenizer.mask_token
        parts = _WORD.split(text.replace(mask, " "))
        return "".join(mask if n in gaps else part for n, part in enumerate(parts))

    @torch.no_grad()
    def _draw(self, rows: list[list[int]]) -> list[Iterator[list[str]]]:
        """For each row, a few words for each of its masks."""
        inputs = self._tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(self._device)
        masked = inputs["input_ids"] == self._tokenizer.mask_token_id

        def keep_masks(_encoder: Any, _inputs: Any, output: Any) -> None:
            # Scoring the vocabulary at every position would be a third of the work.
            output.last_hidden_state = output.last_hidden_state[masked][None]

        bf16 = use_bf16("auto", self._device)
        with (
            self._masked_lm.base_model.register_forward_hook(keep_masks),
            torch.autocast(self._device.type, torch.bfloat16, enabled=bf16),
        ):
            [logits] = self._masked_lm(**inputs).logits
        shares = logits.float().masked_fill(~self._is_word, -torch.inf).softmax(dim=1)
        drawn = shares.multinomial(_DRAWS, generator=self._generator).cpu()
        return [
            ([self._words[n] for n in ids] for ids in row.tolist())
            for row in drawn.split(masked.sum(dim=1).tolist())
        ]


def _filled(text: str, gaps: Sequence[int], drawn: Iterator[list[str]]) -> str:
    parts = _WORD.split(text)
    # A text that was cut has fewer masks than gaps, and keeps its last words.
    for n, words in zip(gaps, drawn, strict=False):
        parts[n] = next((word for word in words if word.lower() != parts[n].lower()), parts[n])
    return "".join(parts)

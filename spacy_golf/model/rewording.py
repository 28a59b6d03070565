"""New text from old: a masked LM replaces some of the words."""

import re
from collections.abc import Sequence

import torch
from thinc.api import get_torch_default_device

from ..nn.precision import use_bf16
from .batching import chunk_by_length, default_budget
from .hub import load_masked_lm, load_tokenizer

Texts = tuple[str, str]

# Shorter words are mostly grammar.
_WORD = re.compile(r"\b[^\W\d_]{4,}\b")
_SHARE = 0.3
_MOST_PIECES = 128


class Reworder:
    def __init__(self, encoder: str) -> None:
        self._tokenizer = tokenizer = load_tokenizer(encoder)
        masked_lm = load_masked_lm(encoder)
        if masked_lm is None:
            raise ValueError(f"Rewording needs a masked LM, and the encoder '{encoder}' is none.")
        self._device = get_torch_default_device()
        self._masked_lm = masked_lm.to(self._device).eval()
        vocabulary = range(masked_lm.config.vocab_size)
        self._words = [word.strip() for word in tokenizer.batch_decode([[n] for n in vocabulary])]
        self._is_word = torch.tensor([word.isalpha() for word in self._words], device=self._device)
        self._chance = torch.Generator(self._device).manual_seed(0)

    def __call__(self, pairs: Sequence[Texts]) -> list[Texts]:
        """Each pair is read as one text, so that its new words fit both arguments."""
        texts = [" ".join(pair) for pair in pairs]
        lengths = [len(ids) for ids in self._encode(texts)["input_ids"]]
        reworded = {}
        # The logits of a whole vocabulary take far more room than hidden states.
        for group in chunk_by_length(lengths, default_budget(self._device) // 4):
            for n, changes in zip(group, self._changes([texts[n] for n in group]), strict=True):
                reworded[n] = _apply(pairs[n], changes)
        return [reworded[n] for n in range(len(pairs))]

    def _encode(self, texts: list[str], **options: bool) -> dict:
        return self._tokenizer(
            texts, truncation=True, max_length=_MOST_PIECES, split_special_tokens=True, **options
        )

    @torch.no_grad()
    def _changes(self, texts: list[str]) -> list[dict[int, str]]:
        """For each text, new words by where the old ones end. Those are of one piece."""
        encoded = self._encode(texts, padding=True, return_offsets_mapping=True)
        offsets = encoded["offset_mapping"]
        is_whole = []
        for text, pieces in zip(texts, offsets, strict=True):
            starts = {word.end(): word.start() for word in _WORD.finditer(text)}
            is_whole.append([start <= starts.get(end, -1) for start, end in pieces])
        ids, attended, whole = (
            torch.tensor(rows, device=self._device)
            for rows in (encoded["input_ids"], encoded["attention_mask"], is_whole)
        )
        draws = torch.rand(ids.shape, generator=self._chance, device=self._device)
        masked = whole & (draws < _SHARE)
        old = ids[masked]
        ids[masked] = self._tokenizer.mask_token_id
        bf16 = use_bf16("auto", self._device)
        with torch.autocast(self._device.type, torch.bfloat16, enabled=bf16):
            logits = self._masked_lm(input_ids=ids, attention_mask=attended).logits[masked]
        logits = logits.float().masked_fill(~self._is_word, -torch.inf)
        shares = logits.scatter(1, old[:, None], -torch.inf).softmax(dim=1)
        drawn = shares.multinomial(1, generator=self._chance)[:, 0].tolist()
        changes: list[dict[int, str]] = [{} for _ in texts]
        for (row, piece), word in zip(masked.nonzero().tolist(), drawn, strict=True):
            changes[row][offsets[row][piece][1]] = self._words[word]
        return changes


def _apply(pair: Texts, changes: dict[int, str]) -> Texts:
    def changed(text: str, offset: int) -> str:
        return _WORD.sub(lambda word: changes.get(offset + word.end(), word[0]), text)

    return changed(pair[0], 0), changed(pair[1], len(pair[0]) + 1)

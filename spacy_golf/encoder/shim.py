"""What GOLF adds to spacy-transformers' wrapper of a Hugging Face encoder.

This is the one file that knows that wrapper's private parts.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import srsly
import torch
from safetensors.torch import load, save
from spacy_transformers.data_classes import HFObjects, WordpieceBatch
from spacy_transformers.layers import TransformerModel
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import ArgsKwargs, Model
from transformers.initialization import no_init_weights

from ..nn.dropout import CheapDropout
from .batching import GPU_TRAINING_PADDING, PADDING_SHARE, chunk_by_length, default_budget, pad
from .fast.int8 import Int8Encoder
from .fast.pieces import in_pieces
from .fast.unpadded import UnpaddedEncoder, is_bert_style
from .hub import LOADING
from .lora import (
    adapted_stand_ins,
    adapter_rank,
    adapter_weights,
    add_adapter,
    join_adapters,
    merge_adapter,
    merge_into_state,
    unmerge_adapter,
)
from .memory import release_free_memory
from .pairs import EncodedPair
from .precision import Precision, can_pack, twin, use_bf16, with_bf16_linears

# Each piece reads all the weights, which must be worth it.
_LEAST_PIECE_TOKENS = 256


class EncoderShim(HFShim):
    """Runs the encoder at the chosen precision, and stores it with any adapter merged in."""

    def __init__(self, objects: HFObjects) -> None:
        super().__init__(objects, grad_scaler_config={})
        self.precision: Precision = "fp32"
        self.tokenizer_config = dict(objects._init_tokenizer_config)
        self.transformer_config = dict(objects._init_transformer_config)
        # Already merged in; kept so that it can be trained further, and shipped.
        self.stored_adapter: dict[str, torch.Tensor] = {}
        self._prediction_twins: dict[str, torch.nn.Module] = {}
        self._training_twins: dict[bool, torch.nn.Module] = {}

    def __getstate__(self) -> dict[str, Any]:
        # Packed weights cannot be pickled.
        return self.__dict__ | {"_prediction_twins": {}, "_training_twins": {}}

    @property
    def encoder(self) -> Any:
        return self._model

    @property
    def objects(self) -> HFObjects:
        return self._hfmodel

    @property
    def adapter(self) -> dict[str, torch.Tensor]:
        """All that LoRA has added to the hub's weights, merged in or not."""
        both = [each for each in (self.stored_adapter, adapter_weights(self._model)) if each]
        return join_adapters(both, [1, 1]) if len(both) > 1 else next(iter(both), {})

    @property
    def bf16(self) -> bool:
        return use_bf16(self.precision, self.device)

    @property
    def trains_heads_in_bf16(self) -> bool:
        # A head's shapes are new at each step, and a CPU would compile bf16 kernels for them.
        return self.bf16 and self.device.type != "cpu"

    @property
    def unpads(self) -> bool:
        """Whether padding costs next to nothing in training."""
        return self.device.type == "cpu" and is_bert_style(self._model)

    def chunk(self, lengths: Sequence[int], budget: int | None, is_train: bool) -> list[list[int]]:
        """Which sequences go through the encoder together."""
        if is_train and self.unpads and not budget:
            # Training keeps every chunk's activations anyway.
            return [list(range(len(lengths)))]
        padding = GPU_TRAINING_PADDING if is_train and self.device.type != "cpu" else PADDING_SHARE
        return chunk_by_length(lengths, budget or default_budget(self.device), padding)

    def begin_training(self, lora_rank: int, frozen_layers: int = 0) -> None:
        """A stored adapter of this rank trains on. One of another rank stays, under a new one."""
        if not lora_rank:
            self.stored_adapter = {}
        elif lora_rank == adapter_rank(self.stored_adapter):
            unmerge_adapter(self._model, self.stored_adapter)
            self.stored_adapter, self._training_twins = {}, {}
        elif not adapter_weights(self._model):
            add_adapter(self._model, lora_rank)
            self._training_twins = {}
        embeddings = self._model.get_input_embeddings()
        if frozen_layers:
            layers = next(x for x in self._model.modules() if isinstance(x, torch.nn.ModuleList))
            # With nothing to learn below them, the backward pass stops above these layers.
            for part in (getattr(self._model, "embeddings", embeddings), layers[:frozen_layers]):
                part.requires_grad_(False)
        # Each chunk would otherwise build a gradient as large as the whole vocabulary. Sparse
        # ones add into this dense one, which is what the optimiser needs.
        if embeddings.weight.requires_grad and embeddings.weight.grad is None:
            embeddings.sparse = True
            embeddings.weight.grad = torch.zeros_like(embeddings.weight)

    def forget_prediction_twins(self) -> None:
        self._prediction_twins = {}

    def forget_encoder(self) -> None:
        self.stored_adapter, self._training_twins = {}, {}
        self.forget_prediction_twins()

    def predict(self, inputs: ArgsKwargs) -> Any:
        encoder = self._prediction_twin()
        if encoder.training:
            encoder.eval()

        def encode(**rows: torch.Tensor) -> Any:
            with torch.no_grad(), self._autocast():
                return encoder(**rows)

        if self._gains_from_pieces(inputs.kwargs["input_ids"]):
            return in_pieces(lambda **rows: encode(**rows).last_hidden_state, inputs.kwargs)
        return encode(**inputs.kwargs)

    def begin_update(self, inputs: ArgsKwargs) -> tuple[Any, Callable[[ArgsKwargs], None]]:
        # The inherited method would cancel CUDA autocast with its own.
        encoder = self._training_twin().train()
        with self._autocast():
            output = encoder(**inputs.kwargs)

        def backprop(gradients: ArgsKwargs) -> None:
            torch.autograd.backward(gradients.args, list(gradients.kwargs["grad_tensors"]))

        return output, backprop

    def to_bytes(self) -> bytes:
        if self._model is None:
            return srsly.msgpack_dumps({"encoder": super().to_bytes(), "adapter": save({})})
        if self._training_twins:
            # Serialising takes several copies of the weights.
            release_free_memory()
        adapter = self.adapter
        with self._model.register_state_dict_post_hook(merge_into_state):
            return srsly.msgpack_dumps({"encoder": super().to_bytes(), "adapter": save(adapter)})

    def from_bytes(self, bytes_data: bytes) -> "EncoderShim":
        stored: Any = srsly.msgpack_loads(bytes_data)
        _refuse_code(srsly.msgpack_loads(stored["encoder"]))
        with LOADING, no_init_weights():
            super().from_bytes(stored["encoder"])
        self.forget_encoder()
        self.stored_adapter = load(stored["adapter"])
        return self

    def _gains_from_pieces(self, ids: torch.Tensor) -> bool:
        """int8 cuts its own."""
        is_packed = self.precision != "int8" and self.bf16 and can_pack(self.device)
        threads = torch.get_num_threads()
        return is_packed and 1 < threads <= min(len(ids), ids.numel() // _LEAST_PIECE_TOKENS)

    def _prediction_twin(self) -> torch.nn.Module:
        twins = self._prediction_twins
        if self.precision == "int8":
            if "int8" not in twins:
                twins["int8"] = Int8Encoder(self._model, self._hfmodel.tokenizer).eval()
            return twins["int8"]
        if self.bf16 and "bf16" not in twins:
            twins["bf16"] = with_bf16_linears(self._model, _gelu_parts(self._model))
        return twins["bf16"] if self.bf16 else self._model

    def _training_twin(self) -> torch.nn.Module:
        bf16 = self.bf16
        if bf16 not in self._training_twins:
            is_emulated = bf16 and self.device.type != "cuda" and not can_pack(self.device)
            stand_ins = {} if is_emulated else adapted_stand_ins(self._model, packed=bf16)
            for layer in self._model.modules():
                if isinstance(layer, torch.nn.Dropout):
                    stand_ins[layer] = CheapDropout(layer.p)
            encoder = twin(self._model, stand_ins)
            self._training_twins[bf16] = UnpaddedEncoder(encoder) if self.unpads else encoder
        return self._training_twins[bf16]

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)


def install_shim(transformer: Model) -> None:
    if "set_transformer" not in transformer.attrs:
        raise ValueError("`transformer` must be a spacy-transformers.TransformerModel.v3.")
    shims = transformer.layers[0].shims
    plain: Any = shims[0]
    shims[0] = EncoderShim(plain._hfmodel)


def blank_transformer() -> Model:
    """For an encoder that is stored, and not named by a config."""
    transformer = TransformerModel("", get_doc_spans)
    install_shim(transformer)
    return transformer


def encode_wordpieces(
    transformer: Model, wordpieces: WordpieceBatch, is_train: bool
) -> tuple[Any, Callable]:
    # The transformer's own forward pass takes Docs; its first layer takes wordpieces.
    return transformer.layers[0](wordpieces, is_train)


def encode_sequences(
    transformer: Any, sequences: Sequence[list[int]], budget: int | None, is_train: bool
) -> Iterator[tuple[int, torch.Tensor]]:
    """Each sequence's number and states, a chunk at a time."""
    rows = [EncodedPair(ids, [0] * len(ids), len(ids), 0, False) for ids in sequences]
    for group in get_shim(transformer).chunk(list(map(len, sequences)), budget, is_train):
        wordpieces = pad([rows[i] for i in group], transformer.tokenizer)[0]
        hidden = encode_wordpieces(transformer, wordpieces, is_train)[0].last_hidden_state
        yield from ((i, x[: len(sequences[i])]) for i, x in zip(group, hidden, strict=True))


def get_shim(transformer: Model) -> EncoderShim:
    shim = transformer.layers[0].shims[0]
    assert isinstance(shim, EncoderShim)
    return shim


def clear_encoder(transformer: Model) -> None:
    """Make room for another encoder: spacy-transformers sets one only once."""
    transformer.attrs.update(has_transformer=False, origin=None)
    transformer.set_dim("nO", None, force=True)  # type: ignore[arg-type]
    get_shim(transformer).forget_encoder()


def set_encoder(
    transformer: Model,
    name: str,
    objects: HFObjects,
    adapter: dict[str, torch.Tensor] | None = None,
) -> None:
    clear_encoder(transformer)
    if adapter:
        merge_adapter(objects.transformer, adapter)
        get_shim(transformer).stored_adapter = adapter
    transformer.attrs["name"] = name
    transformer.attrs["set_transformer"](transformer, objects)


def longest_input(encoder: Any) -> int:
    # RoBERTa-style encoders keep two positions for padding.
    return encoder.config.max_position_embeddings - 2


def _gelu_parts(encoder: Any) -> dict[torch.nn.Module, torch.nn.Linear]:
    if not (is_bert_style(encoder) and encoder.config.hidden_act == "gelu"):
        return {}
    parts = [layer.intermediate for layer in encoder.encoder.layer]
    # A layer with an adapter is no plain linear one.
    return {part: part.dense for part in parts if isinstance(part.dense, torch.nn.Linear)}


def _refuse_code(stored: Any) -> None:
    """spacy-transformers trusts the file names and loader arguments that it finds stored."""
    files = dict(stored["tokenizer"])
    arguments = files.pop("kwargs", {})
    if (
        set(arguments) - {"use_fast"}
        or any(Path(name).name != name or name.endswith(".py") for name in files)
        or stored["config"].get("auto_map")
        or (stored["state"] and stored["state"].startswith(b"PK"))
    ):
        raise ValueError("The stored encoder asks to run code or write files. It was not loaded.")

"""What GOLF adds to spacy-transformers' wrapper of a Hugging Face encoder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import srsly
import torch
from safetensors.torch import load, save
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from thinc.api import ArgsKwargs, Model
from transformers.initialization import no_init_weights

from ..nn.precision import with_bf16_linears
from .lora import adapter_rank, adapter_weights, add_adapter, merge_into_state, unmerge_adapter


class EncoderShim(HFShim):
    """Runs the encoder in bf16 on request, and stores it with any adapter merged in."""

    def __init__(self, objects: HFObjects) -> None:
        super().__init__(objects, grad_scaler_config={})
        self.bf16 = False
        self.tokenizer_config = dict(objects._init_tokenizer_config)
        self.transformer_config = dict(objects._init_transformer_config)
        # Already merged in; kept so that it can be trained further, and shipped.
        self.stored_adapter: dict[str, torch.Tensor] = {}
        self._bf16_copy: torch.nn.Module | None = None

    def __getstate__(self) -> dict[str, Any]:
        # Packed weights cannot be pickled.
        return self.__dict__ | {"_bf16_copy": None}

    def begin_training(self, lora_rank: int) -> None:
        if lora_rank and lora_rank == adapter_rank(self.stored_adapter):
            unmerge_adapter(self._model, self.stored_adapter)
        elif lora_rank and not adapter_weights(self._model):
            add_adapter(self._model, lora_rank)
        self.stored_adapter = {}
        # Each chunk would otherwise build a gradient as large as the whole vocabulary. Sparse
        # ones add into this dense one, which is what the optimiser needs.
        embeddings = self._model.get_input_embeddings()
        if embeddings.weight.requires_grad and embeddings.weight.grad is None:
            embeddings.sparse = True
            embeddings.weight.grad = torch.zeros_like(embeddings.weight)

    def forget_bf16_copy(self) -> None:
        self._bf16_copy = None

    def predict(self, inputs: ArgsKwargs) -> Any:
        if self.bf16 and self._bf16_copy is None:
            self._bf16_copy = with_bf16_linears(self._model)
        encoder: Any = self._bf16_copy if self.bf16 else self._model
        if encoder.training:
            encoder.eval()
        with torch.no_grad(), self._autocast():
            return encoder(**inputs.kwargs)

    def begin_update(self, inputs: ArgsKwargs) -> tuple[Any, Callable[[ArgsKwargs], None]]:
        # The inherited method would cancel CUDA autocast with its own.
        self._model.train()
        with self._autocast():
            output = self._model(**inputs.kwargs)

        def backprop(gradients: ArgsKwargs) -> None:
            torch.autograd.backward(gradients.args, list(gradients.kwargs["grad_tensors"]))

        return output, backprop

    def to_bytes(self) -> bytes:
        if self._model is None:
            return srsly.msgpack_dumps({"encoder": super().to_bytes(), "adapter": save({})})
        adapter = adapter_weights(self._model) or self.stored_adapter
        with self._model.register_state_dict_post_hook(merge_into_state):
            return srsly.msgpack_dumps({"encoder": super().to_bytes(), "adapter": save(adapter)})

    def from_bytes(self, bytes_data: bytes) -> "EncoderShim":
        stored: Any = srsly.msgpack_loads(bytes_data)
        _refuse_code(srsly.msgpack_loads(stored["encoder"]))
        with no_init_weights():
            super().from_bytes(stored["encoder"])
        self.stored_adapter = load(stored["adapter"])
        self.forget_bf16_copy()
        return self

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)


def install_shim(transformer: Model) -> None:
    if "set_transformer" not in transformer.attrs:
        raise ValueError("`transformer` must be a spacy-transformers.TransformerModel.v3.")
    shims = transformer.layers[0].shims
    plain: Any = shims[0]
    shims[0] = EncoderShim(plain._hfmodel)


def get_shim(transformer: Model) -> EncoderShim:
    shim = transformer.layers[0].shims[0]
    assert isinstance(shim, EncoderShim)
    return shim


def clear_encoder(transformer: Model) -> None:
    """Make room for another encoder: spacy-transformers sets one only once."""
    transformer.attrs["has_transformer"] = False
    transformer.set_dim("nO", None, force=True)  # type: ignore[arg-type]
    shim = get_shim(transformer)
    shim.stored_adapter = {}
    shim.forget_bf16_copy()


def set_encoder(transformer: Model, name: str, objects: HFObjects) -> None:
    clear_encoder(transformer)
    transformer.attrs["name"] = name
    transformer.attrs["set_transformer"](transformer, objects)


def longest_input(encoder: Any) -> int:
    # RoBERTa-style encoders keep two positions for padding.
    return encoder.config.max_position_embeddings - 2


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

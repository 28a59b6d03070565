"""Prediction in int8 on ONNX Runtime. An encoder is exported once, and found by its weights."""

import hashlib
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock
from huggingface_hub import cached_assets_path, constants
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from ...atomic import replacing
from ...extras import require
from ..lora import merge_into_state
from ..pairs import InputForm, InputSettings, Pair, PairTokenizer
from .int8_graph import INPUTS, build_graph
from .pieces import in_pieces
from .unpadded import is_bert_style

# Raise it with any change to the graph.
_EXPORT_VERSION = 2
_SAMPLE_LENGTH = 62
_SAMPLES = Path(__file__).with_name("int8_samples.txt")


class Int8Encoder(nn.Module):
    """The embeddings stay in torch: they are large, and only looked up."""

    def __init__(self, encoder: Any, tokenizer: Any) -> None:
        super().__init__()
        require("onnxruntime", "onnx")
        if encoder.device.type != "cpu":
            raise ValueError('`precision` "int8" is for the CPU. On a GPU, use "auto".')
        if not is_bert_style(encoder) or encoder.config.hidden_act != "gelu":
            raise ValueError('`precision` "int8" needs a BERT, RoBERTa or XLM-R encoder with GELU.')
        self.embeddings = encoder.embeddings
        self._session = _open(_exported(encoder.eval(), _samples(tokenizer)))

    def forward(self, **inputs: Tensor) -> BaseModelOutput:
        return in_pieces(self._encode, inputs)

    @torch.no_grad()
    def _encode(self, attention_mask: Tensor, **ids: Tensor) -> Tensor:
        inputs = {"states": self.embeddings(**ids).numpy(), "mask": attention_mask.float().numpy()}
        return torch.from_numpy(self._session.run(None, inputs)[0])


def _samples(tokenizer: Any) -> list[list[int]]:
    """Varied text in each form of input, on which the activations' ranges are measured."""
    pairs = [Pair(*line.split(" | ")) for line in _SAMPLES.read_text("utf-8").splitlines()]
    slot: InputForm = "pair" if tokenizer.mask_token_id is None else "slot"
    forms = (
        (InputSettings(form=slot, max_length=_SAMPLE_LENGTH, normalize=True), pairs),
        (InputSettings(form="pair", max_length=_SAMPLE_LENGTH, normalize=False), pairs[::3]),
    )
    return [pair.ids for form, some in forms for pair in PairTokenizer(tokenizer, form)(some)]


def _exported(encoder: Any, samples: list[list[int]]) -> Path:
    with encoder.encoder.register_state_dict_post_hook(merge_into_state):
        weights = encoder.encoder.state_dict()
    digest = hashlib.sha256(repr((_EXPORT_VERSION, samples)).encode())
    for _, weight in sorted(weights.items()):
        digest.update(weight.contiguous().numpy())
    folder = cached_assets_path("spacy_golf", "int8", assets_dir=constants.HF_ASSETS_CACHE)
    file = folder / f"{digest.hexdigest()[:32]}.onnx"
    if not file.exists():
        # A cluster's workers may share a home folder.
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                graph = build_graph(encoder.config, weights, _inputs_seen(encoder, samples))
                with replacing(file) as scratch:
                    scratch.write_bytes(graph)
    return file


@torch.no_grad()
def _inputs_seen(encoder: Any, samples: list[list[int]]) -> dict[str, Tensor]:
    seen: dict[str, list[Tensor]] = defaultdict(list)
    hooks = [
        layer.register_forward_pre_hook(lambda _, x, name=name: seen[name].append(x[0][0]))
        for name, layer in encoder.encoder.named_modules()
        if name.endswith(INPUTS)
    ]
    for ids in samples:
        encoder(torch.tensor([ids]))
    for hook in hooks:
        hook.remove()
    return {name: torch.cat(rows) for name, rows in seen.items()}


def _open(file: Path) -> Any:
    runtime = require("onnxruntime", "onnx")
    runtime.disable_telemetry_events()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    # Without VNNI, x86's usual int8 product overflows. The safe one takes twice as long.
    if not any(map(torch.cpu.get_capabilities().get, ("avx512_vnni", "avx_vnni"))):
        options.add_session_config_entry("session.x64quantprecision", "1")
    try:
        # On a CPU the fused operator takes three times as long as its parts.
        return runtime.InferenceSession(
            file, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
    except Exception as error:  # Its errors share no narrower class.
        raise OSError(f"Can't open {file}. Delete it to export it again. {error}") from error

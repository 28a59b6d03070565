"""Reading encoders from the Hugging Face hub or a folder, without running code from them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import RLock
from types import SimpleNamespace
from typing import Any

from huggingface_hub import is_offline_mode, try_to_load_from_cache
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM, AutoTokenizer
from transformers.initialization import no_init_weights
from transformers.utils import logging

_NEEDED = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_NO_CODE: dict[str, Any] = {"trust_remote_code": False}
# While it loads a model, transformers changes torch's and its own settings for all threads.
LOADING = RLock()


def load_encoder(
    name: str,
    tokenizer_config: dict[str, Any],
    transformer_config: dict[str, Any],
    max_layers: int | None = None,
    *,
    weights: Mapping[str, Tensor] | None = None,
) -> HFObjects:
    """A `revision` in `transformer_config` holds for the weights and the tokenizer too.

    With `weights`, only the config and the tokenizer are read from `name`.
    """
    shared: dict[str, Any] = _NO_CODE | {"revision": transformer_config.get("revision") or "main"}
    with LOADING, _explaining(name), _quiet():
        if max_layers:
            layers = AutoConfig.from_pretrained(name, **shared).num_hidden_layers
            transformer_config = transformer_config | {"num_hidden_layers": min(layers, max_layers)}
        # Otherwise a GPU's first training step fetches kernels from the hub, and runs them.
        load = partial(AutoModel.from_pretrained, use_kernels=False, **shared)
        return huggingface_from_pretrained(
            name,
            tokenizer_config | shared,
            # Otherwise a half-precision checkpoint would be trained in fp16.
            transformer_config | shared | {"dtype": "float32"},
            # spacy-transformers passes no settings to the loader of the weights.
            model_cls=SimpleNamespace(
                from_pretrained=partial(_built, weights) if weights else load
            ),
        )


def downloaded(name: str, revision: str | None = None) -> str:
    """The encoder's folder in the hub's cache if it is there whole, and otherwise its name.

    For a shipped model, whose encoder must not change, asking the hub for news is lost time.
    Offline, the cached `main` stands in for a missing revision: most commits change no weight.
    """
    folders = [_cached_folder(name, file, revision) for file in _NEEDED]
    if all(folders):
        return str(folders[0])
    return downloaded(name) if revision and is_offline_mode() else name


def cached_revision(name: str, revision: str | None = None) -> str | None:
    """The commit that a branch or tag had when it was last fetched. A folder has none."""
    folder = _cached_folder(name, "config.json", revision)
    return folder.name if folder else None


def load_tokenizer(name: str) -> Any:
    with _explaining(name):
        return AutoTokenizer.from_pretrained(name, **_NO_CODE)


def load_masked_lm(name: str, revision: str | None = None) -> Any | None:
    """The encoder with its masked-LM head, or None if the checkpoint has no such head."""
    with LOADING, _quiet():
        try:
            model, report = AutoModelForMaskedLM.from_pretrained(
                name,
                revision=revision or "main",
                dtype="float32",
                output_loading_info=True,
                **_NO_CODE,
            )
        except ValueError:  # The architecture has no masked-LM variant.
            return None
    return None if any(key.endswith("weight") for key in report["missing_keys"]) else model


def _built(weights: Mapping[str, Tensor], _folder: str, config: Any) -> Any:
    with no_init_weights():
        encoder = AutoModel.from_config(config, **_NO_CODE)
    encoder.load_state_dict(weights)
    return encoder.eval()


def _cached_folder(name: str, file: str, revision: str | None) -> Path | None:
    if Path(name).exists() or Path(name).is_absolute():
        return None
    found = try_to_load_from_cache(name, file, revision=revision)
    return Path(found).parent if isinstance(found, str) else None


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise OSError(
            f"Can't load the encoder '{name}' from the Hugging Face hub or as a folder. To work "
            f"offline, run `hf download MODEL --local-dir FOLDER` elsewhere and name that "
            f"folder with --encoder, the component's `encoder` setting, or `vars.encoder` in a "
            f"training config. The cause was: {error}"
        ) from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the report on unused heads, which are expected here. Downloads still show."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **kwargs | {"disable": True}))
    try:
        yield
    finally:
        logging.set_tqdm_hook(hook)
        logging.set_verbosity(verbosity)

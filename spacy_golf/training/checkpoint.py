"""A run's state in one safetensors file, replaced atomically."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from thinc.api import Config

from ..atomic import replacing
from ..corpora.files import file_digest, find_files
from ..encoder.optimizer import FusedAdamW
from ..versions import FORMAT_VERSION, check_format_version


@dataclass
class Progress:
    fingerprint: str
    steps_done: int = 0
    best_step: int = 0
    best_score: float | None = None


def fingerprint(config: Config) -> str:
    """The same for the same settings and data, wherever the data lies."""
    if "paths" not in config:
        raise ValueError("The config has no [paths] section. `spacy-golf init` writes a whole one.")
    contents = {
        name: [file_digest(file) for file in find_files(Path(path))]
        for name, path in config["paths"].items()
        if path and Path(path).exists()
    }
    settings = config.merge({"paths": dict.fromkeys(contents, "")}).interpolate()
    hierarchies = [
        file_digest(Path(each["hierarchy"]))
        for each in settings.get("initialize", {}).get("components", {}).values()
        if Path(each.get("hierarchy") or "").is_file()
    ]
    described = json.dumps([settings, contents, hierarchies], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:12]


def save_checkpoint(path: Path, progress: Progress, optimizer: FusedAdamW) -> None:
    tensors = optimizer.state() | {"cpu_random": torch.get_rng_state()}
    if torch.cuda.is_initialized():
        tensors["gpu_random"] = torch.cuda.get_rng_state()
    about = json.dumps({"format_version": FORMAT_VERSION, **asdict(progress)})
    with replacing(path) as scratch:
        save_file(tensors, scratch, metadata={"progress": about})


def read_progress(path: Path) -> Progress:
    try:
        with safe_open(path, "pt") as stored:
            about = json.loads((stored.metadata() or {}).get("progress", "{}"))
    except SafetensorError as error:
        raise ValueError(f"{path} is damaged ({error}). Delete it to start again.") from None
    check_format_version(about.pop("format_version", None), str(path))
    return Progress(**about)


def restore_checkpoint(path: Path, optimizer: FusedAdamW) -> None:
    tensors = load_file(path)
    torch.set_rng_state(tensors.pop("cpu_random"))
    gpu_random = tensors.pop("gpu_random", None)
    if gpu_random is not None and torch.cuda.is_initialized():
        torch.cuda.set_rng_state(gpu_random)
    optimizer.load_state(tensors)

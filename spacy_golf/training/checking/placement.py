"""Whether there is a GPU, and whether a pipeline is on it."""

import torch
from spacy.language import Language
from thinc import compat

from ...pipeline.loading import find_component


def gpu_name(gpu_id: int) -> str:
    """Raises an error that names all that is missing."""
    count, missing = torch.cuda.device_count(), []
    if not torch.backends.cuda.is_built():
        missing.append(f"torch {torch.__version__} was built without CUDA")
    elif gpu_id >= count:
        missing.append(f"torch finds {count} GPUs, so there is none with the number {gpu_id}")
    if not compat.has_cupy:
        missing.append("CuPy, which spaCy needs, is not installed or does not import")
    if missing:
        raise ValueError(
            f"No GPU can be checked: {'; '.join(missing)}. To rehearse the steps on the CPU, "
            f"give --gpu-id -1."
        )
    return torch.cuda.get_device_name(gpu_id)


def require_device(nlp: Language, gpu_id: int) -> None:
    """A model that stayed on the CPU would pass every other check."""
    modules = [shim._model for node in find_component(nlp).model.walk() for shim in node.shims]
    found = {str(weight.device) for module in modules for weight in module.parameters()}
    wanted = f"cuda:{gpu_id}" if gpu_id >= 0 else "cpu"
    if found != {wanted}:
        raise RuntimeError(f"The weights are on {', '.join(sorted(found))}, not all on {wanted}.")

"""The `--gpu-id` of spaCy's commands."""

from thinc.api import require_gpu


def use_gpu(gpu_id: int) -> None:
    """For this thread. A negative number leaves the device as it is."""
    if gpu_id >= 0:
        require_gpu(gpu_id)

"""A stand-in for CUDA with real values, so that whole steps run on a CPU.

Tensors whose storage is marked say that they are on `cuda:0`, and are refused what CUDA refuses.
The kernels and autocast's lists are still the CPU's, and autograd's own steps go unwatched.
"""

import sys
from contextlib import contextmanager, nullcontext

import pytest
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

CPU, GPU = torch.device("cpu"), torch.device("cuda:0")
_INDEXING = {"__getitem__", "__setitem__", "index_put", "index_put_"}
_MAY_MIX = {"copy_", "_has_compatible_shallow_copy_type", "__set__", "_parse_to"}
# Their lengths stay on the host.
_PACKING = {"_pack_padded_sequence", "_pad_packed_sequence", "lstm"}
_WAITING = {"item", "tolist", "nonzero", "__bool__", "__int__", "__float__", "__index__"}


def set_default_device(monkeypatch, choose):
    for name, module in list(sys.modules.items()):
        if name.startswith(("spacy_golf", "spacy_transformers", "thinc")):
            monkeypatch.setitem(vars(module), "get_torch_default_device", choose)


@contextmanager
def pretend_gpu():
    """As after `require_gpu()`. It gives the mode, whose `waits` counts the host's."""
    on_cpu = torch.autocast

    def autocast(device_type, *rest, **more):
        return on_cpu("cpu", *rest, **more)

    with pytest.MonkeyPatch.context() as patch, _Mode() as mode:
        set_default_device(patch, lambda: GPU)
        patch.setattr(torch, "autocast", autocast)
        # In CuPy's place, for thinc's own optimiser.
        patch.setattr("thinc.shims.pytorch.torch2xp", lambda x: x.detach().cpu().numpy())
        patch.setattr(torch.cuda, "device", lambda _: nullcontext())
        patch.setattr(torch.cuda, "is_bf16_supported", lambda **_: True)
        patch.setattr(torch.backends.cudnn, "is_acceptable", lambda _: False)
        yield mode


def _tensors(values):
    return [x for x in tree_leaves(values) if isinstance(x, torch.Tensor)]


def _is_marked(tensor):
    return tensor.layout == torch.strided and hasattr(tensor.untyped_storage(), "on_gpu")


def _marked(values):
    for tensor in _tensors(values):
        tensor.untyped_storage().on_gpu = True
    return values


class _Mode(TorchFunctionMode):
    waits = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), function.__name__
        if name in ("to", "cpu"):
            return self._move(*args, **kwargs) if name == "to" else self._move(args[0], CPU)
        if name != "_parse_to" and kwargs.get("device") is not None:
            if torch.device(kwargs["device"]).type != "cuda":
                return function(*args, **kwargs)
            return _marked(function(*args, **kwargs | {"device": CPU}).clone())
        given = _tensors(args[:1] if name == "__deepcopy__" else (args, kwargs))
        if not any(map(_is_marked, given)):
            return function(*args, **kwargs)
        if name == "__get__":
            said = {"device": GPU, "is_cuda": True, "is_cpu": False}
            return said.get(function.__self__.__name__, _marked(function(*args)))
        if name in _MAY_MIX:
            return function(*args, **kwargs)
        self._refuse(name, args, given)
        self.waits += name in _WAITING
        result = function(*args, **kwargs)
        _marked(result[0] if name in _PACKING - {"lstm"} else result)
        return result

    def _move(self, tensor, *args, copy=False, **kwargs):
        like = args[0] if args and isinstance(args[0], torch.Tensor) else None
        device, dtype, *_ = torch._C._nn._parse_to(*args, **kwargs)
        was_there = _is_marked(tensor)
        goes_there = was_there if device is None else device.type == "cuda"
        goes_there = goes_there if like is None else _is_marked(like)
        self.waits += was_there and not goes_there
        moved = tensor.to(dtype or tensor.dtype, copy=copy or was_there != goes_there)
        return _marked(moved) if goes_there else moved

    def _refuse(self, name, args, given):
        if name in ("numpy", "__array__"):
            raise TypeError("Can't convert a tensor on a GPU to numpy.")
        if name == "lstm" and torch.is_grad_enabled():
            is_training = args[7] if isinstance(args[1], torch.Tensor) else args[6]
            if not is_training and any(x.requires_grad for x in given):
                raise RuntimeError("cuDNN's LSTM has no backward pass in eval mode.")
        if name in _INDEXING and _is_marked(args[0]):
            given = _tensors([args[0], args[2:]])
        elif name in _PACKING:
            given = [x for x in given if x is not args[1]]
        if any(x.ndim and not _is_marked(x) for x in given):
            raise RuntimeError(f"{name} got tensors on two devices.")

"""torch's fused AdamW, driven by the values of the thinc optimiser in the config.

thinc's own Adam is several times slower on a transformer, and decays biases too.
"""

from typing import Any

import torch
from thinc.api import Model, Optimizer

from .shim import get_shim
from .torch_layer import get_head, head_layers


class FusedAdamW:
    def __init__(self, model: Model, lora_rank: int, encoder_rate: float = 1.0) -> None:
        self._shim = get_shim(model.get_ref("transformer"))
        self._shim.begin_training(lora_rank, model.attrs.get("frozen_layers", 0))
        heads = {name: get_head(layer) for name, layer in head_layers(model).items()}
        modules = {"encoder": self._shim.encoder, **heads}
        self.parameters: dict[str, torch.nn.Parameter] = {
            name: parameter
            for prefix, module in modules.items()
            for name, parameter in module.named_parameters(prefix)
            if parameter.requires_grad
        }
        self._heads = torch.nn.ModuleDict(heads)
        rates = {"encoder": encoder_rate, **model.attrs.get("head_rates", {})}
        groups: dict[tuple[float, bool], dict[str, Any]] = {}
        for name, parameter in self.parameters.items():
            # Biases and LayerNorm weights are the parameters with one dimension.
            rate, decays = rates.get(name.partition(".")[0], 1.0), parameter.ndim > 1
            group = groups.setdefault(
                (rate, decays), {"params": [], "rate": rate, "decays": decays}
            )
            group["params"].append(parameter)
        self._adamw = torch.optim.AdamW(list(groups.values()), fused=True)

    def step(self, sgd: Optimizer, rate_factor: float = 1.0) -> None:
        if sgd.use_radam or (sgd.L2 and not sgd.L2_is_weight_decay):
            raise ValueError("This component trains with Adam.v1 and L2_is_weight_decay = true.")
        for group in self._adamw.param_groups:
            group.update(
                lr=rate_factor * group["rate"] * sgd.learn_rate,
                weight_decay=group["decays"] * sgd.L2,
                betas=(sgd.b1, sgd.b2),
                eps=sgd.eps,
            )
        if sgd.grad_clip:
            torch.nn.utils.clip_grad_norm_(self.parameters.values(), sgd.grad_clip)
        self._adamw.step()
        self._adamw.zero_grad()
        self._shim.forget_prediction_twins()

    def state(self) -> dict[str, torch.Tensor]:
        """The trained weights and Adam's moments, and the heads' buffers, for a checkpoint."""
        return {f"{name}/buffer": x for name, x in self._heads.named_buffers()} | {
            f"{name}/{key}": tensor.detach()
            for name, parameter in self.parameters.items()
            for key, tensor in {"weights": parameter, **self._adamw.state[parameter]}.items()
        }

    def load_state(self, state: dict[str, torch.Tensor]) -> None:
        for flat_name, tensor in state.items():
            name, key = flat_name.split("/")
            if key == "buffer":
                self._heads.get_buffer(name).copy_(tensor)
                continue
            parameter = self.parameters[name]
            if key == "weights":
                parameter.data.copy_(tensor)
            else:
                self._adamw.state[parameter][key] = tensor.to(parameter.device, copy=True)

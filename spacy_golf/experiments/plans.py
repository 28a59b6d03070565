"""A plan: the variants of a config to train, and published figures to print beside them."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ..schemas import read_yaml

Overrides = dict[str, Any]


class Sweep(BaseModel):
    model_config = ConfigDict(extra="forbid")

    setting: str
    values: list[int | float]


class Plan(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str
    split: Literal["dev", "test"] = "dev"
    overrides: Overrides = {}
    variants: dict[str, Overrides] = {}
    sweeps: dict[str, Sweep] = {}
    reference: dict[str, dict[str, float]] = {}
    """Percentages by score name or sense."""

    def all_variants(self) -> dict[str, Overrides]:
        swept = {
            point_name(name, value): {sweep.setting: value}
            for name, sweep in self.sweeps.items()
            for value in sweep.values
        }
        return self.variants | swept


def point_name(sweep: str, value: float) -> str:
    return f"{sweep} = {value}"


def load_plan(path: Path) -> Plan:
    plan = read_yaml(path, Plan)
    if not plan.all_variants():
        raise ValueError(f"{path} has no variants and no sweeps.")
    return plan

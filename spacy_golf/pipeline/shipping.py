"""Storing a trained component inside the package."""

from typing import Any

from ..store.finder import ship_finder
from ..store.shipped import save_shipped
from .component import DiscourseLabeller


def ship(component: DiscourseLabeller, name: str, about: dict[str, Any]) -> None:
    learnt = {key: value for key, value in component.cfg.items() if key != "trained"}
    finder = ship_finder(component.finder, name) if component.finder else None
    save_shipped(component.model, name, about | learnt | {"finder": finder})

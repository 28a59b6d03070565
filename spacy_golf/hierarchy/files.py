"""Hierarchy files, and the named inventories that ship as such files."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from ..schemas import read_yaml
from ..versions import FORMAT_VERSION, check_format_version
from .graph import Hierarchy

_INVENTORIES = Path(__file__).parent / "inventories"


class _HierarchyFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    senses: list[str]
    connectives: dict[str, list[str] | str] = {}
    also_under: dict[str, list[str] | str] = {}
    roles: dict[str, list[str]] = {}
    format_version: int = FORMAT_VERSION


def inventory_names() -> list[str]:
    return sorted(path.stem for path in _INVENTORIES.glob("*.yaml"))


def load_hierarchy(source: str | Path) -> Hierarchy:
    """Read a named inventory, or a YAML or JSON file."""
    path = _INVENTORIES / f"{source}.yaml" if source in inventory_names() else Path(source)
    if not path.is_file():
        raise ValueError(
            f"'{source}' is neither a hierarchy file nor one of the inventories "
            f"{', '.join(inventory_names())}."
        )
    # Connectives like "no" and "on" must stay words.
    parsed = read_yaml(path, _HierarchyFile, only_strings=True)
    check_format_version(parsed.format_version, str(path))
    try:
        return Hierarchy(
            parsed.senses, _as_lists(parsed.connectives), _as_lists(parsed.also_under), parsed.roles
        )
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _as_lists(parents: dict[str, list[str] | str]) -> dict[str, list[str]]:
    return {key: [value] if isinstance(value, str) else value for key, value in parents.items()}

"""Imports of optional dependencies."""

import importlib
from types import ModuleType


def require(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise ImportError(
            f"This needs {module.split('.')[0]}, which comes with spacy-golf's `{extra}` extra: "
            f'run pip install "spacy-golf[{extra}]".'
        ) from None

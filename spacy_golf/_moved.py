"""Import paths of earlier releases. Each gives today's module, and imports it only when asked."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_PACKAGE = "spacy_golf."
_EMPTIED_PACKAGES = ("model",)
_MODULES = {
    "corpora.flat": "writers.flat",
    "corpora.json_lines": "corpora.checked_objects",
    "corpora.suggestions": "writers.review_sheet",
    "experiments.checkpoint": "training.checkpoint",
    "experiments.recommending": "training.recommending",
    "experiments.training": "training.loop",
    "finder.alignment": "training.alignment",
    "finder.pairing": "finder.two_pass.pairing",
    "finder.passages": "finder.two_pass.passages",
    "finder.reading": "finder.two_pass.reading",
    "finder.storage": "store.two_pass",
    "finder.suggesting": "finder.two_pass.suggesting",
    "finder.targets": "finder.two_pass.targets",
    "jobs.labeller": "jobs.worker",
    "model.architecture": "labeller.model",
    "model.batching": "encoder.batching",
    "model.encoder": "encoder.shim",
    "model.finder": "finder.two_pass.model",
    "model.head_layer": "labeller.head_layer",
    "model.hub": "encoder.hub",
    "model.initialize": "labeller.initialize",
    "model.int8": "encoder.fast.int8",
    "model.int8_graph": "encoder.fast.int8_graph",
    "model.lora": "encoder.lora",
    "model.loss": "labeller.loss",
    "model.memory": "encoder.memory",
    "model.normalize": "encoder.normalize",
    "model.optimizer": "encoder.optimizer",
    "model.pairs": "encoder.pairs",
    "model.pieces": "encoder.fast.pieces",
    "model.rewording": "training.legacy.rewording",
    "model.shipped": "store.shipped",
    "model.torch_layer": "encoder.torch_layer",
    "model.unpadded": "encoder.fast.unpadded",
    "nn.adapted": "encoder.fast.adapted",
    "nn.finder": "finder.two_pass.network",
    "nn.packed": "encoder.fast.packed",
    "nn.precision": "encoder.precision",
    "pipeline.labelling": "labeller.decoding",
    "pipeline.labels": "labeller.targets",
    "pipeline.reader": "training.reader",
    "pipeline.restoring": "store.damage",
    "pipeline.schedule": "training.schedule",
    "pipeline.shipping": "pipeline.loading",
}
# Modules whose names are now spread over several.
_SPLIT = {
    "pipeline.teaching": (
        "training.teaching",
        "training.legacy.teachers",
        "training.legacy.variants",
    ),
}
# Names that have left a module which is still there.
_NAMES = {
    "corpora.annotator.write_annotator": "writers.annotator",
    "corpora.delimited.write_delimited": "writers.delimited",
    "corpora.disrpt.fill_rels": "writers.disrpt",
    "corpora.disrpt.write_rels": "writers.disrpt",
    "corpora.documents.type_to_write": "writers.labelled",
    "corpora.jsonl.to_line": "writers.jsonl",
    "corpora.plain.read_spacy": "corpora.docbins",
    "corpora.table.write_table": "writers.table",
    "corpora.xlsx.write_xlsx": "writers.xlsx",
}


def moved_names(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module that names have left."""

    def find(name: str) -> Any:
        new = _NAMES.get(f"{module.removeprefix(_PACKAGE)}.{name}")
        if new is None:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(_PACKAGE + new), name)

    return find


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        old = fullname.removeprefix(_PACKAGE)
        if old == fullname or old not in (*_MODULES, *_SPLIT, *_EMPTIED_PACKAGES):
            return None
        return ModuleSpec(fullname, self, is_package=old in _EMPTIED_PACKAGES)

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_PACKAGE)
        if old in _MODULES:
            sys.modules[module.__name__] = import_module(_PACKAGE + _MODULES[old])
        for new in _SPLIT.get(old, ()):
            names = vars(import_module(_PACKAGE + new))
            vars(module).update({name: x for name, x in names.items() if name[0] != "_"})


sys.meta_path.append(_OldPaths())

"""Each line of released.txt is a released module with its public names, which must still import."""

from importlib import import_module

from spacy_golf.store import shipped

from .helpers import ROOT


def test_every_released_name_imports():
    missing = []
    for line in (ROOT / "tests" / "released.txt").read_text().splitlines():
        path, names = line.split(":")
        module = import_module(path)
        missing += [f"{path}.{name}" for name in names.split() if not hasattr(module, name)]
    assert not missing


def test_an_old_path_gives_the_module_itself():
    from spacy_golf.model import shipped as old

    assert old is shipped and old.__name__ == "spacy_golf.store.shipped"

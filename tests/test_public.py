"""Every line of public.txt is a promise to users. Add lines; never change or remove one."""

import inspect
from importlib.metadata import distribution

import spacy
import typer
from spacy.tokens import Doc, Span

import spacy_golf
from spacy_golf.cli import app
from spacy_golf.store.shipped import shipped_names

from .helpers import ROOT


def signature(name, function):
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"{name}({position}{each.name}{default})"


def surface():
    for name in spacy_golf.__all__:
        exported = getattr(spacy_golf, name)
        yield from signature(name, exported)
        if inspect.isclass(exported):
            attributes = inspect.getmembers(exported, lambda each: not callable(each))
            yield from (f"{name}.{key}" for key, _ in attributes if not key.startswith("_"))
    for owner, name in (
        (Doc, "discourse_relations"),
        (Doc, "golf_meta"),
        (Span, "discourse_relations"),
    ):
        if owner.has_extension(name):
            yield f"{owner.__name__}._.{name}"
    yield from (f"model {name}" for name in shipped_names())
    nlp = spacy.blank("en")
    for entry in distribution("spacy-golf").entry_points:
        if entry.group == "spacy_factories":
            for key, value in nlp.get_factory_meta(entry.name).default_config.items():
                yield f"{entry.name}: {key}" + ("" if isinstance(value, dict) else f" = {value!r}")
            if name := getattr(
                getattr(nlp.create_pipe(entry.name), "bundle", None), "waiting", None
            ):
                # What the default means in English.
                yield f"{entry.name}: pretrained = {name!r}"
            yield from signature(f"{entry.name}.initialize", nlp.create_pipe(entry.name).initialize)
        elif entry.group != "console_scripts":
            yield from signature(entry.name, entry.load())
    for name, command in typer.main.get_command(app).commands.items():
        for place, each in enumerate(command.params):
            flags = [x for x in each.opts + each.secondary_opts if x.startswith("-")]
            yield from (f"spacy-golf {name} {flag}" for flag in flags or [f"argument {place}"])


def test_the_public_names_and_signatures():
    promised = set((ROOT / "tests" / "public.txt").read_text().splitlines())
    assert set(surface()) == promised

from pathlib import Path

import pytest
import spacy
from spacy.util import load_config

from .fixtures import converted, write
from .helpers import PAIRS, ROOT, cli, make_encoder, predictions


def test_from_a_table_to_a_model(encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{a},{b},{s.split('.')[0]},{x}\n" for a, b, s, _ in PAIRS for x in ("train", "dev")]
    converted(
        write(tmp_path / "a.csv", "arg1,arg2,sense,split\n" + "".join(rows)), Path("my corpus")
    )
    done = cli("init", "my corpus", "--lang", "de", "--encoder", encoder)
    command = done.out.splitlines()[-1].split()[1:]
    faster = (
        "--training.optimizer.learn_rate",
        0.01,
        "--vars.epochs",
        60,
        "--training.eval_frequency",
        100,
    )
    assert cli(*command, *faster).code == 0
    nlp = spacy.load("model/model-best")
    assert nlp.lang == "de" and nlp.meta["performance"]["golf_top_acc"] == 1
    assert [r.sense for r in predictions(nlp)] == [pair[2].split(".")[0] for pair in PAIRS]
    assert "--force" in cli("init", "my corpus").err


def test_english_on_a_cpu_gets_the_default_recipe(corpus, tmp_path):
    cli("init", corpus, "-o", tmp_path / "a.cfg")
    ours, default = (
        load_config(file, interpolate=True)["components"]["golf_discourse"]
        for file in (tmp_path / "a.cfg", ROOT / "configs" / "default.cfg")
    )
    assert ours["model"].pop("transformer")["name"] == default["model"].pop("transformer")["name"]
    assert ours["model"] == default["model"] and ours["loss"].items() >= default["loss"].items()


@pytest.mark.parametrize(
    ("options", "encoder"),
    [(["--gpu"], "/roberta-large"), (["--lang", "pl", "--size", "fast"], "multilingual-MiniLM")],
)
def test_the_encoder_suits_the_hardware_and_the_language(corpus, tmp_path, options, encoder):
    assert encoder in cli("init", corpus, "-o", tmp_path / "a.cfg", *options).out


def test_types_are_learnt_where_the_corpus_has_several(documents, tmp_path):
    (tmp_path / "train.spacy").write_bytes(documents.read_bytes())
    assert "--splits documents" in cli("init", tmp_path, "-o", tmp_path / "a.cfg").err
    (tmp_path / "dev.spacy").write_bytes(documents.read_bytes())
    cli("init", tmp_path, "-o", tmp_path / "a.cfg")
    assert load_config(tmp_path / "a.cfg")["initialize"]["components"]["golf_discourse"]["types"]


@pytest.fixture(scope="module")
def multilingual(tmp_path_factory):
    return make_encoder(tmp_path_factory.mktemp("multilingual"), "xlm-roberta")


@pytest.mark.parametrize(
    ("size", "name"),
    [("fast", "MiniLM-L12-v2"), ("base", "/xlm-roberta-base"), ("large", "/xlm-roberta-large")],
)
def test_the_recipes_for_other_languages_learn(corpus, multilingual, tmp_path, size, name):
    config, model = tmp_path / "a.cfg", tmp_path / "model"
    cli("init", corpus, "-o", config, "--lang", "de", "--size", size)
    assert load_config(config)["vars"]["encoder"].endswith(name)
    brief = ("--vars.epochs", 40, "--training.eval_frequency", 100)
    faster = ("--training.optimizer.learn_rate", 0.01)
    done = cli("train", config, "-o", model, "--vars.encoder", multilingual, *brief, *faster)
    assert done.code == 0, done.err
    nlp = spacy.load(model / "model-best")
    assert nlp.lang == "de"
    assert nlp.meta["performance"]["golf_second_acc"] == 1

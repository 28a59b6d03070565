"""spaCy's own commands, each in a new process with no `--code`."""

import json
from statistics import fmean

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.tokens import DocBin
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config

from spacy_golf.relations.docbin import read_docs, write_docs

from .helpers import PAIRS, ROOT, TEXT, cli, confidences, make_examples, predictions, python

# The project's test trains the others.
CONFIGS = sorted(
    path
    for path in (ROOT / "configs").glob("*.cfg")
    if path.stem not in ("finder", "parser", "one-pass", "mixture")
)


def overrides(encoder, corpus):
    paths = {f"paths.{split}": str(corpus / f"{split}.spacy") for split in ("train", "dev")}
    return paths | {"vars.encoder": encoder, "vars.epochs": 2}


def likelihood(nlp):
    """The mean probability of the right top sense."""
    both = zip(predictions(nlp), PAIRS, strict=True)
    return fmean(relation.scores["top"][pair[2].split(".")[0]] for relation, pair in both)


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_each_config_trains(config, encoder, corpus, tmp_path):
    settings = {
        "vars.epochs": 4,
        "training.eval_frequency": 1,
        "training.optimizer.learn_rate": 0.003,
    }
    train(init_nlp(load_config(config, overrides(encoder, corpus) | settings)), tmp_path)
    trained = spacy.load(tmp_path / "model-last")
    untrained = init_nlp(trained.config)
    untrained.get_pipe("golf_discourse").cfg["trained"] = True
    assert likelihood(trained) > likelihood(untrained) + 0.01
    right = [p[2].startswith(r.second) for r, p in zip(predictions(trained), PAIRS, strict=True)]
    assert trained.meta["performance"]["golf_second_acc"] == pytest.approx(fmean(right))
    assert len(trained(TEXT)._.discourse_relations) == 2
    before = confidences(trained)
    trained.update(make_examples(trained), sgd=trained.resume_training())
    assert confidences(trained) != before


@pytest.mark.parametrize(
    ("limit", "factors"),
    [({"training.max_epochs": 2}, [0, 0.5, 1, 0.5]), ({"training.max_steps": 1}, [0, 1])],
)
def test_the_schedule_spans_the_run(encoder, corpus, limit, factors):
    config = load_config(CONFIGS[0], overrides(encoder, corpus) | limit | {"vars.batch_size": 6})
    nlp = init_nlp(config)
    before_update = spacy.registry.callbacks.get("spacy_golf.warmup_linear.v1")(warmup=0.5)
    for step, factor in enumerate(factors):
        before_update(nlp, {"step": step})
        assert nlp.get_pipe("golf_discourse").rate_factor == factor


def test_init_labels_then_train(encoder, corpus, tmp_path):
    options = [f"--{key}={value}" for key, value in overrides(encoder, corpus).items()]
    python("-m", "spacy", "init", "labels", CONFIGS[0], tmp_path, *options)
    labels = json.loads((tmp_path / "golf_discourse.json").read_text())
    labels["senses"].append("Added.Later")
    config = load_config(CONFIGS[0])
    config["initialize"]["components"]["golf_discourse"] = {
        "labels": {"@readers": "spacy.read_labels.v1", "path": str(tmp_path / "labels.json")}
    }
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    python("-m", "spacy", "train", tmp_path / "config.cfg", "--output", tmp_path, *options)
    trained = spacy.load(tmp_path / "model-best")
    assert set(trained.pipe_labels["golf_discourse"]) == {p[2] for p in PAIRS} | {"Added.Later"}


def test_evaluate_and_apply(saved, corpus, tmp_path):
    file = tmp_path / "scores.json"
    python("-m", "spacy", "evaluate", saved, corpus / "test.spacy", "-o", file, "--per-component")
    assert json.loads(file.read_text())["golf_discourse"]["golf_second_acc"] == 1
    (tmp_path / "in.txt").write_text(TEXT)
    python("-m", "spacy", "apply", saved, tmp_path / "in.txt", tmp_path / "out.spacy")
    [doc] = read_docs(tmp_path / "out.spacy", spacy.blank("en").vocab)
    assert [bool(relation.sense) for relation in doc._.discourse_relations] == [True, True]


def test_plain_evaluate_prints_the_scores(saved, finder, corpus, documents, capsys):
    assert evaluate(saved, corpus / "test.spacy", silent=False)["cats_score"] == 1
    evaluate(finder, documents, silent=False)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["TEXTCAT", "(golf_second_acc)", "100.00"] in rows
    assert ["Contingency.Cause", "100.00", "100.00", "100.00"] in rows
    assert ["golf_connectives", "100.00", "100.00", "100.00"] in rows


def test_a_real_textcat_keeps_its_scores(nlp):
    examples = make_examples(nlp)
    examples[0].predicted.cats = {"odd": 1.0}
    assert "cats_score" not in nlp.get_pipe("golf_discourse").score(examples)


def test_a_sourced_and_frozen_component_keeps_its_predictions(nlp, saved, corpus, tmp_path):
    docs = list(read_docs(corpus / "train.spacy", nlp.vocab))
    for n, doc in enumerate(docs):
        doc.cats = {"odd": n % 2, "even": 1 - n % 2}
    write_docs(tmp_path / "cats.spacy", docs)
    config = spacy.blank("en").config.merge(
        {
            "nlp": {"pipeline": ["golf_discourse", "textcat"]},
            "paths": dict.fromkeys(("train", "dev"), str(tmp_path / "cats.spacy")),
            "training": {"frozen_components": ["golf_discourse"], "max_steps": 2},
        }
    )
    config["components"] = {
        "golf_discourse": {"source": str(saved)},
        "textcat": {"factory": "textcat"},
    }
    train(init_nlp(config), tmp_path)
    assert confidences(spacy.load(tmp_path / "model-last")) == confidences(nlp)


def test_a_corpus_without_user_data_is_refused(nlp, encoder, tmp_path):
    for split in ("train", "dev"):
        DocBin(docs=[nlp(TEXT)]).to_disk(tmp_path / f"{split}.spacy")
    assert "store_user_data=True" in cli("evaluate", tmp_path / "dev.spacy").err
    config = load_config(CONFIGS[0], overrides(encoder, tmp_path))
    with pytest.raises(ValueError, match="store_user_data=True"):
        init_nlp(config)
    config["corpora"]["train"] = {"@readers": "spacy.Corpus.v1", "path": "${paths.train}"}
    with pytest.raises(ValueError, match="store_user_data=True"):
        init_nlp(config)

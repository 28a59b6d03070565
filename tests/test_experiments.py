import json
from statistics import fmean, stdev

import pytest
import spacy
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config

from spacy_golf.relations.docbin import write_docs
from spacy_golf.training import checkpoint

from .fixtures import converted, make_gum, write
from .helpers import ROOT, cli, confidences, pair_doc

PLANS = ROOT / "project" / "plans"


class KilledError(Exception):
    pass


@pytest.fixture
def settings(encoder, corpus):
    paths = {f"paths.{split}": str(corpus / f"{split}.spacy") for split in ("train", "dev")}
    short = {
        "vars.batch_size": 5,
        "vars.epochs": 4,
        "training.eval_frequency": 2,
        "training.optimizer.learn_rate": 0.01,
    }
    return paths | short | {"vars.encoder": encoder}


def golf_train(config, output, settings):
    options = [f"--{key}={value}" for key, value in settings.items()]
    return cli("train", ROOT / "configs" / f"{config}.cfg", "--output", output, *options)


def final_state(folder):
    stored = checkpoint.load_file(folder / "checkpoint.safetensors")
    return {name: tensor.tolist() for name, tensor in stored.items()}


@pytest.mark.parametrize("config", ["default", "paper-base"])
def test_a_run_killed_while_writing_resumes_to_the_same_weights(
    config, settings, tmp_path, monkeypatch
):
    golf_train(config, tmp_path / "whole", settings)
    save_file = checkpoint.save_file

    def dying(tensors, path, metadata):
        if json.loads(metadata["progress"])["steps_done"] > 5:
            path.write_bytes(b"half a checkpoint")
            raise KilledError
        save_file(tensors, path, metadata)

    with monkeypatch.context() as patched, pytest.raises(KilledError):
        patched.setattr(checkpoint, "save_file", dying)
        golf_train(config, tmp_path / "killed", settings)
    assert "Resuming after step 4" in golf_train(config, tmp_path / "killed", settings).out
    assert final_state(tmp_path / "killed") == final_state(tmp_path / "whole")
    killed, whole = (spacy.load(tmp_path / name / "model-best") for name in ("killed", "whole"))
    assert confidences(killed) == confidences(whole)


def test_it_trains_as_spacy_train_does_and_guards_its_checkpoint(settings, tmp_path):
    settings["training.eval_frequency"] = 11
    golf_train("default", tmp_path / "ours", settings)
    train(init_nlp(load_config(ROOT / "configs" / "default.cfg", settings)), tmp_path)
    ours, theirs = (spacy.load(folder / "model-best") for folder in (tmp_path / "ours", tmp_path))
    assert confidences(ours) == confidences(theirs)
    assert (
        "other settings"
        in golf_train("default", tmp_path / "ours", settings | {"system.seed": 1}).err
    )
    write(tmp_path / "ours" / "checkpoint.safetensors", "nonsense")
    assert "damaged" in golf_train("default", tmp_path / "ours", settings).err


def test_second_senses_are_extra_training_rows(tmp_path):
    nlp = spacy.blank("en")
    write_docs(tmp_path / "a.spacy", [pair_doc(nlp, "a", "b", sense=["A.x", "B.y"])])
    reader = spacy.registry.readers.get("spacy_golf.Relations.v1")
    for split_senses, senses in ((True, [["A.x"], ["B.y"]]), (False, [["A.x", "B.y"]])):
        examples = reader(tmp_path / "a.spacy", split_senses=split_senses)(nlp)
        assert [eg.reference._.discourse_relations[0].gold.senses for eg in examples] == senses


def experiment(plan, corpus, output, encoder, seeds=1):
    config = ROOT / "configs" / "paper-base.cfg"
    options = ["--seeds", seeds, "--vars.encoder", encoder, "--vars.epochs", 1]
    done = cli("experiment", plan, "--config", config, "--corpus", corpus, "-o", output, *options)
    assert done.code == 0, done.err
    return done.out


def test_ablation_and_sweeps_share_their_finished_runs(corpus, encoder, tmp_path):
    assert (
        experiment(PLANS / "ablation.yml", corpus, tmp_path, encoder).count("finished earlier") == 0
    )
    assert len(list((tmp_path / "runs").iterdir())) == 9
    assert (
        experiment(PLANS / "ablation.yml", corpus, tmp_path, encoder).count("finished earlier") == 9
    )
    assert (
        experiment(PLANS / "sweeps.yml", corpus, tmp_path, encoder).count("finished earlier") == 8
    )
    assert "<svg" in (tmp_path / "sweeps.svg").read_text()
    assert r"$\lambda$1 = 0.1 &" in (tmp_path / "sweeps.tex").read_text()


def test_seeds_and_folds_give_a_mean_and_deviation(encoder, tmp_path):
    converted(make_gum(tmp_path / "gum"), tmp_path, "--splits", "documents", "--folds", 3)
    plan = write(tmp_path / "plan.yml", "title: T\nvariants: {a|b_c: {}}")
    experiment(plan, tmp_path, tmp_path, encoder, seeds=2)
    runs = json.loads((tmp_path / "plan.json").read_text())["runs"]["a|b_c"]
    values = [100 * run["golf_top_f"] for run in runs]
    assert len(values) == 6
    assert (
        f"| a\\|b_c | {fmean(values):.1f} ± {stdev(values):.1f} |"
        in (tmp_path / "plan.md").read_text()
    )

"""Learning from raw text: excerpts, a teacher's parses, and the mixture."""

import json
import shutil
import warnings
from collections import Counter
from itertools import islice

import pytest
import spacy
import torch
from spacy.util import registry

from spacy_golf.encoder.torch_layer import get_head
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.training.excerpt_files import SUFFIX, read_excerpts, write_excerpts
from spacy_golf.training.excerpts import Excerpt

from .helpers import ROOT, cli
from .parsing import BECAUSE, PARSES, summary

TEXTS = [text for text in PARSES if text]


@pytest.fixture(scope="module")
def excerpts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("open")
    (folder / "raw").mkdir()
    for genre in ("news", "tales"):
        lines = (json.dumps({"id": n, "text": text}) for n, text in enumerate(TEXTS))
        (folder / "raw" / f"{genre}.jsonl").write_text("\n".join(lines))
    assert not cli("excerpts", folder / "raw", "-o", folder / "excerpts").code
    return folder / "excerpts"


@pytest.fixture(scope="module")
def taught(excerpts, saved_one_pass):
    output = excerpts.with_name("taught")
    assert not cli("teach", excerpts, "-o", output, "--teacher", saved_one_pass).code
    return output


def train(output, encoder, documents, *options):
    model = "--components.golf_discourse.model"
    return cli(
        *("train", ROOT / "configs" / "mixture.cfg", "-o", output, "--paths.dev", documents),
        *("--vars.encoder", encoder, "--vars.lora_rank", 0, "--vars.batch_size", 8),
        *("--vars.frozen_layers", 0),
        *(f"{model}.finder_width", 32, f"{model}.finder_rate", 1, f"{model}.finder_dropout", 0),
        *options,
    )


def test_excerpts_keep_every_word_and_end_with_sentences(tmp_path):
    text = " ".join(f"The bus number {n} was late." for n in range(40))
    (tmp_path / "a.txt").write_text(text)
    assert not cli("excerpts", tmp_path / "a.txt", "-o", tmp_path / "out", "--words", 30).code
    cut = [each.text.strip() for each in read_excerpts(tmp_path / "out")]
    assert " ".join(cut) == text
    assert all(each.endswith(".") and len(each.split()) <= 30 for each in cut)


def test_excerpts_replace_no_folder_of_other_files(excerpts, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert cli("excerpts", excerpts.with_name("raw"), "-o", tmp_path).code
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_teaching_goes_on_where_it_stopped_and_only_with_its_own_teacher(
    excerpts, taught, saved_one_pass, saved, tmp_path
):
    output = shutil.copytree(taught, tmp_path / "taught")
    shutil.rmtree(output / "tales")
    done = cli("teach", excerpts, "-o", output, "--teacher", saved_one_pass)
    assert "in 1 new files" in done.out
    assert list(read_excerpts(output)) == list(read_excerpts(taught))
    assert "not from this teacher" in cli("teach", excerpts, "-o", output, "--teacher", saved).err


def test_teaching_can_take_a_part_of_each_genre_and_the_rest_later(
    excerpts, saved_one_pass, tmp_path
):
    more = shutil.copytree(excerpts, tmp_path / "more")
    shutil.copy(next((more / "news").iterdir()), more / "news" / f"z{SUFFIX}")
    command = "teach", more, "-o", tmp_path / "out", "--teacher", saved_one_pass
    assert "in 2 new files" in cli(*command, "--files-per-genre", 1).out
    assert "in 1 new files" in cli(*command).out


def test_a_pair_model_cant_teach(excerpts, saved, tmp_path):
    assert "no one-pass parser" in cli("teach", excerpts, "-o", tmp_path, "--teacher", saved).err


def test_a_student_learns_to_find_and_label_from_the_teacher_alone(
    taught, encoder, documents, tmp_path
):
    options = "--paths.taught", taught, "--vars.steps", 120, "--vars.learn_rate", 0.01
    plain = (x for key in ("run_together", "unpunctuated") for x in (f"--corpora.train.{key}", 0))
    assert not train(tmp_path, encoder, documents, *options, *plain).code
    assert summary(spacy.load(tmp_path / "model-best")(BECAUSE)) == PARSES[BECAUSE]


def test_workers_change_no_weight(taught, encoder, documents, tmp_path):
    def weights(workers):
        output, sources = tmp_path / str(workers), ("--paths.taught", taught, "--paths.train")
        options = *sources, documents, "--vars.steps", 3, "--workers", workers
        assert not train(output, encoder, documents, *options).code
        model = load_pipeline(str(output / "model-best"))[1].model
        return [get_head(model.get_ref(ref)).state_dict() for ref in ("head", "finder")]

    torch.testing.assert_close(weights(0), weights(1))


def mixture(tmp_path, **weights):
    sources = {}
    for name, shares in weights.items():
        write_excerpts(tmp_path / name / f"a{SUFFIX}", [Excerpt(name, [], [0])] * (name != "empty"))
        sources[name] = {"path": str(tmp_path / name), "weights": shares}
    make = registry.get("readers", "spacy_golf.Mixture.v1")
    return make(sources, steps=100, batch_size=4, run_together=0, unpunctuated=0)


def test_each_weight_holds_for_its_part_of_the_run(tmp_path):
    reader = mixture(tmp_path, early=[3, 0], steady=[1])
    texts = [example.text for example in islice(reader(spacy.blank("en")), 400)]
    assert Counter(texts[:200])["early"] == pytest.approx(150, abs=20)
    assert set(texts[200:]) == {"steady"}


def test_an_empty_source_is_named_and_left_out(tmp_path):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        first = next(mixture(tmp_path, empty=[9], full=[1])(spacy.blank("en")))
    assert first.text == "full" and "empty holds no excerpts" in str(warned[0].message)


@pytest.mark.parametrize("weights", [[], [-1], 3, ["a"]])
def test_bad_weights_are_refused_by_source(tmp_path, weights):
    with pytest.raises(ValueError, match="The source 'mine'"):
        mixture(tmp_path, mine=weights)

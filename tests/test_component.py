import shutil

import pytest
import spacy
import srsly
from spacy.training import Example
from thinc.api import Adam

from spacy_golf import add_relation

from .helpers import (
    PAIRS,
    TEXT,
    confidences,
    make_examples,
    make_nlp,
    pair_doc,
    predictions,
    python,
    train,
)


def texts(doc):
    return [(r.arg1.text, r.arg2.text) for r in doc._.discourse_relations]


def test_it_learns_every_level(nlp):
    for relation, (_, _, sense, connective) in zip(predictions(nlp), PAIRS, strict=True):
        assert (relation.sense, relation.connective, relation.type) == (sense, connective, None)
        assert [relation.top, relation.second] == [".".join(sense.split(".")[:n]) for n in (1, 2)]
        assert relation.confidence == relation.scores["second"][relation.second] > 0.5
        assert list(relation.scores) == ["top", "second", "third", "connective"]
        assert sum(relation.scores["third"].values()) == pytest.approx(1)


def test_one_sentence_is_in_two_relations_and_a_second_run_adds_none(nlp):
    doc = nlp(nlp(TEXT))
    first, second, third = "The road was icy.", "The bus slid into a ditch.", "Nobody was hurt."
    assert texts(doc) == [(first, second), (second, third)]
    assert [len(doc[i : i + 1]._.discourse_relations) for i in (0, 6, 13)] == [1, 2, 1]
    assert not doc.has_annotation("SENT_START")


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("", []),
        (" \n ", []),
        ("One sentence.", []),
        ("A title\r\n\r\nIt rained.\r\nWe\r\nleft.\n \nThe end.", [("It rained.", "We\r\nleft.")]),
        ('He left. "Why?" We knew.', [("He left.", '"Why?"'), ('"Why?"', "We knew.")]),
    ],
)
def test_the_suggester_pairs_sentences_inside_paragraphs(nlp, text, pairs):
    assert texts(nlp(text)) == pairs


def test_added_relations_come_before_span_groups_and_those_before_the_suggester(nlp):
    doc = nlp(TEXT)
    doc.spans["arg1"], doc.spans["arg2"] = [doc[12:], doc[:2]], [doc[:5], doc[:2]]
    assert texts(nlp(doc)) == [("Nobody was hurt.", "The road was icy."), ("The road", "The road")]
    add_relation(doc, doc[5:7], doc[7:8])
    assert texts(nlp(doc)) == [("The bus", "slid")]


def test_unequal_span_groups_are_refused(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["arg1"] = [doc[:5]]
    with pytest.raises(ValueError, match=r"has 1 spans .* has 0"):
        nlp(doc)


def test_a_registered_suggester_and_other_span_keys(nlp, encoder):
    spacy.registry.misc.register(
        "test.ends.v1", func=lambda: lambda docs: [[(doc[:1], doc[-2:])] for doc in docs]
    )
    other = make_nlp(encoder, suggester={"@misc": "test.ends.v1"}, arg1_key="a", arg2_key="b")
    doc = other.from_bytes(nlp.to_bytes())(TEXT)
    assert texts(doc) == [("The", "hurt.")]
    doc.spans["a"], doc.spans["b"] = [doc[1:2]], [doc[6:7]]
    assert texts(other(doc)) == [("road", "bus")]


def test_predicting_leaves_gold_alone_and_predict_leaves_the_doc_alone(nlp):
    doc = pair_doc(nlp, *PAIRS[0][:2], sense="Other.Sense", connective="yet")
    nlp.get_pipe("golf_discourse").predict([doc])
    assert doc._.discourse_relations[0].sense is None
    [relation] = nlp(doc)._.discourse_relations
    assert (relation.sense, relation.gold.sense) == (PAIRS[0][2], "Other.Sense")


def test_independent_decoding_takes_each_levels_best(encoder):
    nlp = train(make_nlp(encoder, {"input_form": "pair"}, decoding="independent"), steps=1)
    for r in predictions(nlp):
        best = [max(scores, key=scores.get) for scores in r.scores.values()]
        assert [r.top, r.second, r.sense, r.connective] == best


@pytest.mark.parametrize("senses", [["Up", "Down"], ["A.b.c.d.e", "A.b.c.d.f"]])
def test_own_senses_of_any_depth_without_connectives(encoder, senses):
    pairs = [(*pair[:2], sense, None) for pair, sense in zip(PAIRS, senses, strict=False)]
    nlp = train(make_nlp(encoder), pairs)
    assert [(r.sense, r.connective) for r in predictions(nlp, pairs)] == [(s, None) for s in senses]
    assert nlp.evaluate(make_examples(nlp, pairs))["golf_top_acc"] == 1


def test_an_untrained_component_gives_no_labels(encoder):
    nlp = make_nlp(encoder)
    for untrained in (
        nlp,
        make_nlp(encoder).from_bytes(nlp.to_bytes()),
        train(make_nlp(encoder), steps=0),
    ):
        with pytest.raises(ValueError, match="untrained"):
            untrained(TEXT)


@pytest.mark.parametrize(
    "config",
    [
        {"pretrained": "en_huge"},
        {"decoding": "beam"},
        {"relation_types": ["Implied"]},
        {"model": {"max_length": 2}},
        {"loss": {"temperature": 0.0}},
    ],
)
def test_bad_settings_are_refused_at_construction(config):
    with pytest.raises(ValueError, match=r"en_huge|decoding|Implied|max_length|temperature"):
        spacy.blank("en").add_pipe("golf_discourse", config=config)


def test_a_sense_outside_the_hierarchy_stops_initializing(encoder):
    with pytest.raises(ValueError, match=r"lacks: Own\.Sense"):
        train(make_nlp(encoder, initialize={"hierarchy": "pdtb3"}), [("a", "b", "Own.Sense", None)])


def test_a_lora_model_is_saved_merged(encoder, tmp_path):
    nlp = train(make_nlp(encoder, {"lora_rank": 4}), steps=10)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert confidences(loaded) == pytest.approx(confidences(nlp), abs=1e-4)
    loaded.update(make_examples(loaded), sgd=loaded.resume_training())
    assert confidences(loaded) != pytest.approx(confidences(nlp), abs=1e-4)


def test_a_saved_pipeline_loads_offline_and_runs_in_several_processes(encoder, tmp_path):
    copy = shutil.copytree(encoder, tmp_path / "encoder")
    nlp = train(make_nlp(str(copy)))
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(copy)
    (tmp_path / "run.py").write_text(
        "import multiprocessing, spacy\n"
        "if __name__ == '__main__':\n"
        "    nlp = spacy.load('pipeline')\n"
        "    runs = [('fork', n, precision) for precision in ('fp32', 'int8') for n in (1, 2)]\n"
        "    for method, n, precision in [*runs, ('spawn', 2, 'int8')]:\n"
        "        nlp.get_pipe('golf_discourse').precision = precision\n"
        "        multiprocessing.set_start_method(method, force=True)\n"
        f"        docs = nlp.pipe([{TEXT!r}] * 4, n_process=n, batch_size=1)\n"
        "        print(*(r.sense for doc in docs for r in doc._.discourse_relations))\n"
    )
    out = python("run.py", cwd=tmp_path, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path / "empty"))
    assert out.split() == [relation.sense for relation in nlp(TEXT)._.discourse_relations] * 20


def test_a_pipeline_of_a_newer_format_is_refused(saved, tmp_path):
    file = shutil.copytree(saved, tmp_path / "copy") / "golf_discourse" / "cfg"
    srsly.write_json(file, srsly.read_json(file) | {"format_version": 99})
    with pytest.raises(ValueError, match="Upgrade"):
        spacy.load(tmp_path / "copy")


@pytest.mark.parametrize("entry", [{"kwargs": {"trust_remote_code": True}}, {"../x": b""}])
def test_a_stored_encoder_cannot_ask_for_code_or_files(saved, tmp_path, entry):
    file = shutil.copytree(saved, tmp_path / "copy") / "golf_discourse" / "model"
    model = srsly.msgpack_loads(file.read_bytes())
    shim = srsly.msgpack_loads(model["shims"][-1][0])
    stored = srsly.msgpack_loads(shim["encoder"])
    stored["tokenizer"] |= entry
    model["shims"][-1] = [srsly.msgpack_dumps(shim | {"encoder": srsly.msgpack_dumps(stored)})]
    file.write_bytes(srsly.msgpack_dumps(model))
    with pytest.raises(ValueError, match="asks to run code"):
        spacy.load(tmp_path / "copy")


def test_scoring_finds_gold_pairs_that_the_pipeline_was_not_given(nlp):
    examples = [Example(nlp.make_doc(eg.text), eg.reference) for eg in make_examples(nlp)]
    scores = nlp.evaluate(examples)
    assert (scores["golf_relations"], scores["golf_top_sec_conn"]) == (len(PAIRS), 1)


def test_two_runs_with_one_seed_agree(nlp, encoder):
    assert confidences(train(make_nlp(encoder))) == confidences(nlp)


def test_fine_tuning_keeps_the_encoder_and_rebuilds_what_depends_on_labels(nlp, saved):
    pairs = [(a, b, "Own." + connective, None) for a, b, _, connective in PAIRS]
    tuned = train(make_nlp("not needed", initialize={"start_from": str(saved)}), pairs, steps=0)
    old, new = (each.get_pipe("golf_discourse").optimizer.parameters for each in (nlp, tuned))
    changed = {name for name in new if not new[name].equal(old[name])}
    assert changed == {name for name in new if "classifier" in name} | {"head.gcn.embeddings"}
    for _ in range(20):
        tuned.update(make_examples(tuned, pairs), sgd=Adam(0.01))
    assert [relation.sense for relation in predictions(tuned)] == [pair[2] for pair in pairs]


def test_inside_en_core_web_sm(nlp):
    pytest.importorskip("en_core_web_sm", reason="en_core_web_sm is not installed")
    full = spacy.load("en_core_web_sm")
    text = "Ann Lee flew to New York. The road was icy."
    entities = [entity.text for entity in full(text).ents]
    full.add_pipe("golf_discourse", source=nlp)
    full.add_pipe("merge_entities")
    doc = full(text)
    assert [entity.text for entity in doc.ents] == entities
    assert doc[0].text == "Ann Lee"
    assert doc._.discourse_relations == nlp(text)._.discourse_relations

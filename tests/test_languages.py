"""Other languages: the default model, sentences, and starting from a trained model."""

import json
import unicodedata
import warnings

import pytest
import spacy

from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.store import shipped

from .helpers import cli
from .parsing import BECAUSE, summary


@pytest.fixture
def tiny_defaults(saved_one_pass, tmp_path, monkeypatch):
    """Tiny models under the default names."""
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    for name in ("en_base", "xx_base"):
        ship(load_pipeline(str(saved_one_pass))[1], name, {"lang": name[:2]})


@pytest.fixture(scope="module")
def xx_base():
    return load_pipeline("xx_base", min_probability=0.0)[1]


def parsed(xx_base, lang, text):
    """Tokenized as that language's pipeline would."""
    return xx_base(spacy.blank(lang)(text))


@pytest.mark.parametrize(
    ("lang", "name"), [("en", "en_base"), ("de", "xx_base"), ("xx", "xx_base")]
)
def test_the_language_chooses_the_default_model(tiny_defaults, lang, name):
    nlp = spacy.blank(lang)
    assert nlp.add_pipe("golf_discourse").bundle.waiting == name
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert summary(nlp(BECAUSE))


@pytest.mark.parametrize("command", ["predict", "cohesion", "evaluate"])
def test_lang_chooses_the_commands_model(tiny_defaults, documents, tmp_path, command):
    (tmp_path / "a.txt").write_text(BECAUSE)
    source = documents if command == "evaluate" else tmp_path / "a.txt"
    shipped.weights_file("en_base", "head").unlink()
    assert not cli(command, source, "--lang", "tr").code
    assert cli(command, source).code


def test_an_english_model_warns_on_the_command_line_too(tiny_defaults, tmp_path):
    (tmp_path / "a.txt").write_text(BECAUSE)
    with pytest.warns(UserWarning, match="'xx_base' reads many languages") as warned:
        assert not cli("predict", tmp_path / "a.txt", "--lang", "de", "--model", "en_base").code
    assert len(warned) == 1


def test_init_starts_own_senses_from_a_parser_and_keeps_its_finder(tiny_defaults, tmp_path):
    rows = [("It rained.", "The bus was late.", "wet"), ("We went home.", "It rained.", "dry")]
    for split in ("train", "dev"):
        lines = (json.dumps({"arg1": a, "arg2": b, "sense": sense}) for a, b, sense in rows)
        (tmp_path / f"{split}.jsonl").write_text("\n".join(lines))
        assert not cli("convert", tmp_path / f"{split}.jsonl", tmp_path / split).code
    (tmp_path / "dev" / "dev.spacy").rename(tmp_path / "train" / "dev.spacy")
    config, init = tmp_path / "config.cfg", ("init", tmp_path / "train", "--lang", "de")
    assert "its own encoder" in cli(*init, "--start-from", "xx_base", "--size", "fast").err
    assert not cli(*init, "--start-from", "xx_base", "-o", config).code
    assert not cli("train", config, "-o", tmp_path / "model", "--vars.epochs", 2).code
    [relation] = spacy.load(tmp_path / "model" / "model-best")(BECAUSE)._.discourse_relations
    assert relation.sense.lower() in ("wet", "dry") and relation.arg2_text == "a storm had come."


@pytest.mark.parametrize(
    ("lang", "first", "second"),
    [
        ("de", "Am 3. Mai fiel z.B. viel Schnee.", "Die Straße war bis Nr. 12 gesperrt."),
        ("de", "„Der Zug fiel aus.“", "„Wir gingen zu Fuß.“"),
        ("de", "»Der Zug fiel aus.«", "»Wir gingen zu Fuß.«"),
        ("fr", "« Le train était annulé. »", "« Nous sommes partis à pied. »"),
        ("es", "El tren no llegó a tiempo.", "¡Tuvimos que ir a pie!"),
        ("zh", "昨天下了很大的雪。", "火车都停运了。"),
        ("xx", "昨日は大雪が降った。", "電車は全部止まった。"),
    ],
)
def test_sentences_follow_the_language(xx_base, lang, first, second):
    text = first + " " * (lang not in ("zh", "xx")) + second
    [arg2] = [x[2] for x in summary(parsed(xx_base, lang, text)) if x[0] == first]
    # The model can miss a Chinese argument's first letter.
    assert arg2 in (second, second[lang == "zh" :])


@pytest.mark.parametrize(
    ("lang", "text", "connective"),
    [
        ("de", "Wir blieben zu Hause, weil es stürmte.", "weil"),
        ("tr", "Evde kaldık çünkü dışarıda fırtına vardı.", "çünkü"),
        ("pl", "Zostaliśmy w domu, ponieważ padał śnieg.", "ponieważ"),
    ],
)
def test_a_connective_is_the_texts_own_however_its_accents_are_stored(
    xx_base, lang, text, connective
):
    found = []
    for form in ("NFC", "NFD"):
        [relation] = parsed(xx_base, lang, unicodedata.normalize(form, text))._.discourse_relations
        assert relation.connective == unicodedata.normalize(form, connective)
        assert relation.arg2_text == unicodedata.normalize(form, text.split(f"{connective} ")[1])
        found.append((relation.sense, round(relation.confidence, 3)))
    assert found[0] == found[1] and found[0][0] == "Contingency.Cause.Reason"

import pytest
import typer
from spacy.cli._util import parse_config_overrides as spacys

from spacy_golf.cli.overrides import parse_config_overrides


@pytest.mark.parametrize("environment", ["", "--a.b 'two words' --x.y=2"])
def test_overrides_are_read_as_spacy_reads_them(monkeypatch, environment):
    monkeypatch.setenv("SPACY_CONFIG_OVERRIDES", environment)
    words = ["--a.b", "-1", "--a.c-d=x=y", "--a.e", "--a.f", '["x"]', "--a.g", "null", "--a.h"]
    assert parse_config_overrides(words) == spacys(list(words))


@pytest.mark.parametrize("word", ["--epochs", "vars.epochs"])
def test_a_word_that_is_no_override_is_refused(word):
    with pytest.raises(typer.BadParameter, match=word):
        parse_config_overrides([word, "1"])

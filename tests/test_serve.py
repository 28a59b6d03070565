import json
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from spacy_golf.corpora.documents import Document, Row
from spacy_golf.jobs.worker import Predictor
from spacy_golf.serve.batching import Batcher, UnusableInput

from .browser import open_page
from .fixtures import write
from .helpers import OPENINGS, cli
from .serving import post, serving

STORM = "We went home because a storm had come."
PAIR = {"arg1": [[0, 2]], "arg2": [[3, 7]]}


@pytest.fixture(scope="module")
def server(saved_parser):
    with serving("--model", saved_parser, "--max-bytes", 2000) as address:
        yield address


def test_only_this_machine_is_served_by_default(server):
    assert server[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "record",
    [
        {"text": STORM, "source": "é"},
        {"id": 7, "arg1": "It rained.", "arg2": "The bus was late.", "sense": "Temporal"},
        {"text": STORM, "relations": [PAIR]},
        {"text": ""},
    ],
)
def test_the_answer_is_predicts_line(server, saved_parser, tmp_path, record):
    done = cli("predict", write(tmp_path / "request.jsonl", json.dumps(record)), "-m", saved_parser)
    assert post(server, record) == (200, json.loads(done.out))


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"It rained.", 400, "not one JSON object"),
        (b'{"text": "caf\xe9"}', 400, "utf-8"),
        (b'["It rained."]', 400, '{"text"'),
        ({"txt": STORM}, 422, "needs the key 'text'"),
        ({"text": 3}, 422, "text: Input should be a valid string"),
        ({"text": "\ud800"}, 422, "surrogate"),
        ({"arg1": "It rained.", "arg2": ""}, 422, "arg2 is empty"),
        ({"text": STORM, "relations": [PAIR, PAIR | {"arg2": [[3, 99]]}]}, 422, "out of range"),
        ({"text": "a" * 2000}, 413, "2,000 bytes"),
        ([b" " * 1500] * 2, 413, "2,000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_their_cause(server, body, status, message):
    found, answer = post(server, body)
    assert found == status and message in answer["error"]


def test_concurrent_requests_get_their_own_answers(server):
    def sense(text):
        _, answer = post(server, {"text": text})
        return answer["text"], [relation["sense"] for relation in answer["relations"]]

    texts = [STORM, *(f"{opening} However, nobody cared." for opening in OPENINGS)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(sense, texts)) == list(map(sense, texts))


def test_requests_that_wait_are_one_batch_and_fail_alone(saved_parser, monkeypatch):
    settings = dict.fromkeys(("encoder", "precision", "threshold"))
    worker = Predictor(model=str(saved_parser), gpu_id=-1, scores=False, **settings)
    batcher, busy, released, batches = Batcher(worker), Event(), Event(), []
    docs = Predictor.docs
    monkeypatch.setattr(Predictor, "docs", lambda self, x: batches.append(len(x)) or docs(self, x))

    def submit(name, write=lambda document, doc: doc.text, rows=()):
        return batcher.submit(Document(name, name, list(rows), name), write)

    submit("first", lambda *_: busy.set() or released.wait(60))
    assert busy.wait(60)
    bad = submit("bad", rows=[Row("bad", [(0, 1)], [(1, 9)])])
    broken, good, gone = submit("broken", lambda *_: 1 / 0), submit("unheard"), submit("gone")
    gone.cancel()
    released.set()
    assert good.result(60) == "unheard"
    assert isinstance(bad.exception(60), UnusableInput)
    assert isinstance(broken.exception(60), ZeroDivisionError)
    assert batches[:2] == [1, 3]


def test_the_page_in_a_browser(server):
    text = f"</textarea><script>document.title='ran'</script> é\n\n{STORM}"
    with open_page() as page:
        page.goto(f"http://{server[0]}:{server[1]}/")

        def parse(text):
            page.get_by_label("Paste a text").fill(text)
            with page.expect_navigation():
                page.get_by_role("button", name="Parse").click()

        parse(text)
        assert "because" in page.locator("mark").all_inner_texts()
        assert "Contingency.Cause.Reason" in page.locator(".golf-label").last.inner_text()
        assert page.locator("textarea").input_value() == text
        assert page.locator("script").count() == 0
        parse("The shop and the road closed.")
        assert page.get_by_text("No relations were found.").is_visible()
        parse("a" * 2000)
        assert "2,000 bytes" in page.get_by_role("alert").inner_text()


def test_a_missing_extra_or_model_stops_it_at_once(monkeypatch):
    assert "no shipped model" in cli("serve", "--model", "nowhere").err
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "spacy-golf[serve]" in cli("serve").err

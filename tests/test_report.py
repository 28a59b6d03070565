import json

import pytest
import spacy

from spacy_golf import add_relation, render

from .browser import open_page
from .fixtures import write
from .helpers import PAIRS, cli

SCRIPT = "<script>document.title='ran'</script><img src=x onerror=alert(1)>"
ODD_PAIRS = [
    (SCRIPT, "We left."),
    ("路面结冰了。", "公交车滑进了沟里。"),
    ("ירד גשם.", "נשארנו בבית."),
]


@pytest.fixture(scope="module")
def report(saved, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    lines = [{"arg1": a, "arg2": b, "sense": sense, "genre": "toy"} for a, b, sense, _ in PAIRS]
    lines += [
        {"arg1": a, "arg2": b, "sense": "因果.<b>原因", "genre": SCRIPT} for a, b in ODD_PAIRS
    ]
    data = write(folder / "data.jsonl", "\n".join(map(json.dumps, lines)))
    done = cli("report", data, "--model", saved, "--output", folder / "report.html")
    assert done.code == 0, done.err
    return folder / "report.html"


@pytest.fixture
def page():
    with open_page() as page:
        yield page


def test_the_report_in_a_browser(page, report):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    assert page.locator("script").count() == 0 and page.title() != "ran"
    assert page.eval_on_selector_all("img", "all => all.map(i => i.naturalWidth > 0)") == [True] * 3

    assert page.locator("tr", has_text="toy").inner_text().split() == [
        "toy",
        "12",
        "100.0",
        "50.0",
        "100.0",
        "50.0",
    ]
    assert page.locator(".cell:visible").count() == 0
    page.locator(".matrix .right a", has_text="6").click()
    assert page.locator(".cell:visible article").count() == 6

    suspects = page.locator("#suspects")
    assert set(suspects.locator(".arg1").all_inner_texts()) == {a for a, _ in ODD_PAIRS}
    hebrew = suspects.locator(".text", has_text=ODD_PAIRS[2][0])
    assert hebrew.evaluate("p => getComputedStyle(p).direction") == "rtl"


def test_the_picture_in_a_browser(page):
    doc = spacy.blank("en")(f"{SCRIPT} We left because it rained.")
    doc._.golf_meta = {"id": SCRIPT}
    add_relation(doc, doc[:-6], doc[-6:], sense='"><script>.x')
    add_relation(doc, doc[-6:-4], doc[-3:], connective_parts=doc[-4:-3], sense="Contingency.Cause")
    page.set_content(render(doc, page=True))
    assert page.locator("script, img").count() == 0
    rows = page.locator(".golf-text")
    assert rows.all_inner_texts() == [SCRIPT, "We left", "because it rained."]
    assert page.locator("mark").all_inner_texts() == ["because"]
    for title, row in (("Arg1 of 1", 0), ("Arg1 of 2", 1), ("Arg2 of 2", 2)):
        bar, text = page.get_by_title(title).bounding_box(), rows.nth(row).bounding_box()
        assert text["y"] < bar["y"] < bar["y"] + bar["height"] < text["y"] + text["height"]


def test_phrasal_arguments_are_underlined_in_their_sentence(page):
    doc = spacy.blank("en")("It was late. The outage, due to a full disk, was long. We left.")
    labels = {"sense": "Contingency.Cause.Reason", "type": "Phrasal"}
    add_relation(doc, doc[4:6], doc[9:12], connective_parts=doc[7:9], **labels)
    page.set_content(render(doc, page=True))
    assert page.locator(".golf-text").all_inner_texts() == [
        "It was late.",
        "The outage1 effect, due to a full disk1 cause, was long.",
        "We left.",
    ]
    assert "".join(page.locator("u").all_inner_texts()) == "The outagea full disk"
    assert page.locator("mark").all_inner_texts() == ["due to"]
    assert page.get_by_title("Arg1 of 1").count() == 0

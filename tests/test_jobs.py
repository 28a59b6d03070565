"""Streams, shards, kills and a cluster."""

import gzip
import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import torch
from distributed import Client, LocalCluster
from filelock import FileLock

from spacy_golf import add_relation
from spacy_golf.encoder.shim import EncoderShim
from spacy_golf.jobs.worker import Predictor
from spacy_golf.relations.docbin import write_docs

from .fixtures import write
from .helpers import PAIRS, TEXT, cli, pair_doc, python


def records(count, bad=()):
    lines = [json.dumps({"id": n, "text": f"It is {n}. {TEXT}"}) for n in range(count)]
    return "".join(f"{line[: -1 if n in bad else None]}\n" for n, line in enumerate(lines))


def ids(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


def joined(folder):
    return "".join(file.read_text() for file in sorted(folder.glob("part-*")))


def wait_for(file):
    deadline = time.monotonic() + 300
    while not file.exists():
        assert time.monotonic() < deadline, f"{file} never came"
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.jsonl", "\ufeff" + records(2), []),
        ("a.txt", TEXT, []),
        ("a.csv", f"id;text\r\n7;{TEXT}\r\n", ["--format", "csv"]),
    ],
)
def test_gzip_and_standard_input_give_the_files_result(
    saved, tmp_path, monkeypatch, name, content, options
):
    plain = cli("predict", write(tmp_path / name, content), "-m", saved).out
    (tmp_path / f"{name}.GZ").write_bytes(gzip.compress(content.encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper((tmp_path / name).open("rb")))
    assert '"arg1"' in plain
    for source, shown in ((tmp_path / f"{name}.GZ", f"{name}.GZ"), ("-", "stdin")):
        out = cli("predict", source, "-m", saved, *options).out
        assert out == plain.replace(name, shown)


def test_a_cut_off_gzip_file_is_named(saved, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(records(50).encode())[:-20])
    done = cli("predict", tmp_path / "a.jsonl.gz", "-m", saved, "-o", tmp_path / "out.jsonl")
    assert done.code == 1 and "a.jsonl.gz is damaged" in done.err
    assert not (tmp_path / "out.jsonl").exists()


def test_a_folder_is_read_in_order_and_loses_only_its_unreadable_file(saved, tmp_path):
    for name in ("b.txt", "a/z.md", ".hidden.txt"):
        write(tmp_path / name, TEXT)
    (tmp_path / "a/latin.txt").write_bytes("Café.".encode("cp1252"))
    done = cli("predict", tmp_path, "-m", saved)
    assert (done.code, ids(done.out)) == (3, ["a/z.md", "b.txt"]) and "--encoding" in done.err


def test_bad_records_go_to_the_error_file_and_shift_nothing(saved, tmp_path):
    source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl.gz"
    wrong = json.dumps({"id": "x", "text": "Hi", "relations": [{"arg1": [], "arg2": [[0, 9]]}]})
    source.write_bytes(f"{records(5, bad=[1])}{wrong}\n".encode() + b'{"text": "caf\xe9"}\n')
    assert cli("predict", source, "-m", saved, "-o", out, "--shard-size", 2).code == 3
    assert ids(gzip.decompress(out.read_bytes()).decode()) == [0, 2, 3, 4]
    errors = [json.loads(line) for line in Path(f"{out}.errors.jsonl").read_text().splitlines()]
    assert [Path(each["place"]).name for each in errors] == [
        f"in.jsonl:{place}" for place in ("2", "6 (id x)", "7")
    ]
    assert errors[1]["record"] == wrong
    write(source, records(2))
    assert cli("predict", source, "-m", saved, "-o", out).code == 0
    assert sorted(tmp_path.iterdir()) == [source, out]


def test_a_doc_that_the_component_refuses_loses_only_itself(nlp, saved, tmp_path):
    docs = [nlp.make_doc(TEXT) for _ in range(5)]
    docs[3].spans["arg1"] = [docs[3][:2]]
    write_docs(tmp_path / "in.spacy", docs)
    done = cli("predict", tmp_path / "in.spacy", "-m", saved)
    assert ids(done.out) == ["in:1", "in:2", "in:3", "in:5"]
    assert done.code == 3 and "Doc 4" in done.err and "parallel" in done.err


@pytest.mark.parametrize("output", ["out.jsonl", "out/"])
def test_a_stopped_job_labels_only_what_is_missing(saved, tmp_path, monkeypatch, output):
    source = write(tmp_path / "in.jsonl", records(9, bad=[0]))
    command = ["predict", source, "-m", saved, "--shard-size", 2, "--no-scores", "-o"]
    cli(*command, tmp_path / "whole.jsonl")
    labelled, line = [], Predictor._line

    def stopping(self, document, doc):
        labelled.append(document.id)
        if labelled == list("12345"):
            raise OSError("No space left")
        return line(self, document, doc)

    monkeypatch.setattr(Predictor, "_line", stopping)
    assert [cli(*command, f"{tmp_path}/{output}").code for _ in range(2)] == [1, 3]
    assert labelled == list("1234545678")
    out = tmp_path / output
    text = joined(out) if out.is_dir() else out.read_text()
    assert text == (tmp_path / "whole.jsonl").read_text() and "scores" not in text
    assert len(Path(f"{out}.errors.jsonl").read_text().splitlines()) == 1


def test_a_killed_job_goes_on_with_nothing_lost_or_doubled(saved, tmp_path):
    source, out = write(tmp_path / "in.jsonl", records(60)), tmp_path / "out"
    options = ["-m", str(saved), "--shard-size", "4", "-o", f"{out}/"]
    command = [sys.executable, "-m", "spacy_golf", "predict", "-", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as job:
        job.stdin.write(records(50))
        job.stdin.flush()
        wait_for(out / "part-000002.jsonl")
        job.kill()
    first = (out / "part-000000.jsonl").stat().st_ino
    assert cli("predict", source, *options).code == 0
    assert ids(joined(out)) == list(range(60))
    assert (out / "part-000000.jsonl").stat().st_ino == first


def test_shards_grow_with_their_input_and_are_never_mixed_with_anothers(
    saved, saved_parser, tmp_path
):
    source, out = tmp_path / "in.jsonl", tmp_path / "out"

    def run(text, *options):
        write(source, text)
        return cli("predict", source, "-m", saved, "--shard-size", 2, "-o", f"{out}/", *options)

    assert run(records(3)).code == run(records(6)).code == 0
    for done in (
        run(records(4)),
        run(records(6).replace("icy", "wet")),
        run(records(6), "--threshold", 0.5),
        run(records(6), "-m", saved_parser),
    ):
        assert done.code == 1 and "another input, model or setting" in done.err
    with FileLock(out / ".receipts" / "lock"):
        assert "Another run" in run(records(6)).err
    assert ids(joined(out)) == list(range(6))


def test_shards_of_the_first_release_are_resumed(tmp_path, monkeypatch):
    """The digest is the one that it wrote for this input, given a model whose digest is "m"."""
    monkeypatch.setattr("spacy_golf.pipeline.loading.model_digest", lambda model: "m")
    digest = "631d8b32f76f651ead4cd18dd61746056763c5f60b38ef8495c988db99acfe8c"
    receipt = {"format_version": 1, "items": 2, "digest": digest, "dropped": []}
    write(tmp_path / "out/.receipts/000000.json", json.dumps(receipt))
    write(tmp_path / "out/part-000000.jsonl", "done")
    lines = records(1) + json.dumps({"id": 1, "arg1": "a", "arg2": "b", "sense": "A.b"})
    command = ["predict", write(tmp_path / "in.jsonl", lines), "-o", tmp_path / "out"]
    assert cli(*command).code == 0 and joined(tmp_path / "out") == "done"
    for option in ("--phrasal", "--min-probability=0", "--sense=A", "--type=NoRel", "--lang=de"):
        assert "another input, model or setting" in cli(*command, option).err


def test_a_stream_leaves_no_words_or_tensors_behind(nlp, saved, tmp_path, monkeypatch):
    sizes, line = [], Predictor._line
    monkeypatch.setattr(
        Predictor, "_line", lambda *x: sizes.append(len(x[0].nlp.vocab.strings)) or line(*x)
    )
    words = (" ".join(f"w{n}x{m}" for m in range(400)) for n in range(100))
    source = write(tmp_path / "in.csv", "text\n" + "\n".join(words))
    cli("predict", source, "-m", saved, "-o", tmp_path / "out.jsonl")
    assert len(sizes) == 100 and max(sizes) < 1.2 * sizes[0]
    doc = nlp(TEXT)
    assert doc.tensor.size == 0 and json.dumps(list(doc.user_data.values()))


def test_ten_thousand_pairs_run_in_bounded_batches(nlp, monkeypatch):
    sizes, predict = [], EncoderShim.predict
    monkeypatch.setattr(
        EncoderShim,
        "predict",
        lambda *x: sizes.append(x[1].kwargs["input_ids"].numel()) or predict(*x),
    )
    doc = nlp.make_doc(TEXT)
    for _ in range(10_000):
        add_relation(doc, doc[:5], doc[5:12])
    assert sum(bool(relation.sense) for relation in nlp(doc)._.discourse_relations) == 10_000
    assert max(sizes) <= 2048


def test_an_argument_of_five_thousand_words_is_cut_and_flagged(nlp):
    tokenizer = nlp.get_pipe("golf_discourse").model.get_ref("transformer").tokenizer
    assert tokenizer.model_max_length > 5000
    docs = nlp.pipe(pair_doc(nlp, first, PAIRS[0][1]) for first in ("rain " * 5000, "Rain."))
    assert [doc._.discourse_relations[0].truncated for doc in docs] == [True, False]


def test_help_and_a_wrong_option_load_no_model():
    script = (
        "import sys, spacy_golf.cli as cli\n"
        "for arguments in (['--help'], ['predict', 'a.txt', '--modle', 'x']):\n"
        "    try: cli.main(arguments)\n"
        "    except SystemExit as exit: print('exit', exit.code)\n"
        "print('transformers' in sys.modules)"
    )
    assert python("-c", script).split()[-5:] == ["exit", "0", "exit", "2", "False"]


@pytest.fixture
def one_thread(monkeypatch):
    """Here and in the workers: the last digits of a product depend on the number of threads."""
    before = torch.get_num_threads()
    for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        monkeypatch.setenv(name, "1")
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


def test_a_cluster_that_loses_a_worker_gives_one_processs_output(saved, tmp_path, one_thread):
    source = write(tmp_path / "in.jsonl", records(400, bad=[7]))
    command = ["predict", source, "-m", saved, "--shard-size", 4]
    cli(*command, "-o", tmp_path / "alone.jsonl")
    silent = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=silent, **silent
        ) as cluster,
        Client(cluster) as client,
    ):
        client.run(exec, "import spacy; spacy.blank('en')")
        victim = next(iter(client.run(os.getpid).values()))
        written_at_kill = []

        def kill():
            wait_for(tmp_path / "out" / "part-000010.jsonl")
            os.kill(victim, signal.SIGKILL)
            written_at_kill.extend((tmp_path / "out").glob("part-*"))

        killer = threading.Thread(target=kill, daemon=True)
        killer.start()
        command += ["--scheduler", cluster.scheduler_address]
        done = cli(*command, "-o", f"{tmp_path}/out/")
        killer.join()
        printed = cli("predict", write(source, records(4)), *command[2:]).out
        unknown = cli(*command, "-m", "nothing")
    assert done.code == 3 and 10 < len(written_at_kill) < 100
    assert joined(tmp_path / "out") == (tmp_path / "alone.jsonl").read_text()
    assert printed == (tmp_path / "out" / "part-000000.jsonl").read_text()
    assert unknown.code == 1 and "no shipped model" in unknown.err


def test_the_missing_extra_is_named(saved, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    source = write(tmp_path / "a.txt", TEXT)
    assert "`dask` extra" in cli("predict", source, "-m", saved, "--scheduler", "127.0.0.1:1").err

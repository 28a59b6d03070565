"""One thread that owns the model, and labels together the requests that came while it worked."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from spacy.tokens import Doc

from ..corpora.documents import Document, Dropped
from ..jobs.worker import Predictor

Writer = Callable[[Document, Doc], str]


class UnusableInput(ValueError):
    """`predict` would skip the record, or some of its pairs."""


class _Job(NamedTuple):
    document: Document
    write: Writer
    answer: Future[str]


class Batcher:
    def __init__(self, worker: Predictor) -> None:
        self.worker = worker
        self._waiting: deque[_Job] = deque()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="parser")
        # thinc keeps the choice of a GPU by thread, so the model is loaded where it will run.
        self._nlp = self._thread.submit(lambda: worker.nlp).result()

    def submit(self, document: Document, write: Writer) -> Future[str]:
        """What `write` makes of the labelled Doc. Each document needs a `place` of its own."""
        job = _Job(document, write, Future())
        self._waiting.append(job)
        self._thread.submit(self._take_all)
        return job.answer

    def _take_all(self) -> None:
        taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
        self._run([job for job in taken if job.answer.set_running_or_notify_cancel()])

    def _run(self, jobs: Sequence[_Job]) -> None:
        try:
            # Otherwise the vocabulary would keep every word that was ever sent.
            with self._nlp.memory_zone():
                self._answer({job.document.place: job for job in jobs})
        except Exception as error:
            unanswered = [job for job in jobs if not job.answer.done()]
            if len(jobs) == 1:
                jobs[0].answer.set_exception(error)
                return
            # One request's fault must not fail those beside it.
            for job in unanswered:
                self._run([job])

    def _answer(self, jobs: dict[str, _Job]) -> None:
        faults: dict[str, list[str]] = defaultdict(list)
        for result in self.worker.docs([job.document for job in jobs.values()]):
            if isinstance(result, Dropped):
                faults[result.place].append(result.detail or result.reason)
            elif result[0].place not in faults:
                job = jobs[result[0].place]
                job.answer.set_result(job.write(*result))
        for place, reasons in faults.items():
            jobs[place].answer.set_exception(UnusableInput(reasons[0]))

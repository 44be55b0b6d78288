"""Who runs when. Jobs wait on events, so nothing here depends on how fast the machine is."""

import asyncio
import threading
import time

import pytest
from fastapi import HTTPException

from app.budget import TooCostly, checkpoint, expect
from app.web.admission import Admission, CallerGone
from app.web.settings import Settings

LARGE = 10**6


class Call:
    """A request whose work goes on until it is told to finish."""

    def __init__(self, admission, size=0, estimate=0):
        self.started, self.finish, self.gone = threading.Event(), threading.Event(), asyncio.Event()
        self.estimate = estimate
        self.task = asyncio.create_task(admission.run(self.work, size, self.gone.wait))

    def work(self):
        expect(self.estimate, "ask for less")
        self.started.set()
        while not self.finish.wait(0.002):
            checkpoint()
        return "done"

    async def running(self):
        assert await asyncio.to_thread(self.started.wait, 20)
        return self

    async def result(self):
        self.finish.set()
        return await asyncio.wait_for(self.task, 20)


def run(scenario, **settings):
    admission = Admission(Settings(**settings))
    asyncio.run(scenario(admission))
    assert (admission.quick.present, admission.slow.present) == (0, 0)


@pytest.mark.parametrize(
    "heavy", [{"size": LARGE}, {"estimate": 1}, {}], ids=["body", "estimate", "time"]
)
def test_small_work_does_not_wait_for_large_work(heavy):
    async def scenario(admission):
        large = await Call(admission, **heavy).running()
        assert await Call(admission).result() == "done"
        assert not large.task.done()
        assert await large.result() == "done"

    run(scenario, quick_cpu_seconds=0.005)


@pytest.mark.parametrize("heavy", [{"size": LARGE}, {"estimate": 1}], ids=["body", "estimate"])
def test_a_full_queue_answers_busy_and_still_serves_small_work(heavy):
    async def scenario(admission):
        calls = [await Call(admission, LARGE).running(), Call(admission, LARGE)]
        with pytest.raises(HTTPException) as refusal:
            await Call(admission, **heavy).result()
        assert (refusal.value.status_code, refusal.value.headers) == (503, {"Retry-After": "5"})
        assert [await call.result() for call in (Call(admission), *calls)] == ["done"] * 3

    run(scenario, slow_queue=1)


@pytest.mark.parametrize("estimate", [0, 1000], ids=["goes on", "refused"])
def test_large_work_gives_way_for_longer_than_its_last_step_took(estimate):
    offers = []

    def work():
        time.sleep(0.1)
        expect(estimate, "ask for less")

    async def scenario(admission):
        admission.quick.empty.wait = offers.append
        await asyncio.gather(
            admission.run(work, LARGE, asyncio.Event().wait), return_exceptions=True
        )

    run(scenario)
    assert offers[0] > 0.3


def test_work_for_a_caller_who_has_gone_is_dropped():
    async def scenario(admission):
        running, waiting = await Call(admission, LARGE).running(), Call(admission, LARGE)
        for call in (waiting, running):
            call.gone.set()
            with pytest.raises(CallerGone):
                await asyncio.wait_for(call.task, 20)
        assert not waiting.started.is_set()

    run(scenario)


def test_work_stops_at_the_deadline():
    async def scenario(admission):
        with pytest.raises(TooCostly, match="of CPU allowed"):
            await asyncio.wait_for(Call(admission).task, 20)

    run(scenario, max_cpu_seconds=0.005)

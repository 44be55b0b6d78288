"""Who runs when. Jobs wait on events, so nothing here depends on how fast the machine is."""

import asyncio
import sys
import threading
import time
import weakref

import numpy as np
import psutil
import pytest
from fastapi import HTTPException

from boundary_lab.budget import TooCostly, Unwanted, batches, checkpoint, expect
from boundary_lab.evaluation.leave_one_out import knn
from boundary_lab.evaluation.report import Report
from boundary_lab.server.admission import Admission
from boundary_lab.server.child import ChildFailed, run_child
from boundary_lab.server.settings import Settings
from tests.support.scenes import blobs, fit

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
    assert [lane.present for lane in admission.lanes] == [0, 0, 0]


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


def test_work_that_just_outgrows_the_quick_lane_passes_a_full_slow_lane():
    async def scenario(admission):
        large = await Call(admission, LARGE).running()
        first, second = await Call(admission, estimate=2).running(), Call(admission, estimate=2)
        assert await Call(admission).result() == "done"
        assert not second.started.is_set()
        assert [await call.result() for call in (first, second, large)] == ["done"] * 3

    run(scenario, quick_cpu_seconds=1, slow_queue=1)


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
            with pytest.raises(Unwanted):
                await asyncio.wait_for(call.task, 20)
        assert not waiting.started.is_set()

    run(scenario)


def test_work_stops_at_the_deadline():
    async def scenario(admission):
        with pytest.raises(TooCostly, match="of CPU allowed"):
            await asyncio.wait_for(Call(admission).task, 20)

    run(scenario, max_cpu_seconds=0.005)


def alone(admission, work, size=0):
    return asyncio.wait_for(admission.run(work, size, asyncio.Event().wait), 60)


def test_a_job_that_queues_for_the_slow_lane_holds_no_arrays():
    arrays = []

    def work():
        held = np.zeros(10)
        arrays.append(weakref.ref(held))
        expect(1, "ask for less")
        return len(arrays)

    async def scenario(admission):
        large = await Call(admission, LARGE).running()
        queued = asyncio.ensure_future(alone(admission, work))
        while admission.slow.present < 2:
            await asyncio.sleep(0.001)
        assert arrays[0]() is None
        await large.result()
        assert await queued == 2

    run(scenario)


def test_an_evaluation_that_is_paused_does_not_hold_up_another():
    paused, resume = threading.Event(), threading.Event()

    def pause(fit):
        paused.set()
        resume.wait(60)
        return knn(fit)

    first, second = Report(fit(blobs(1)), None, pause), Report(fit(blobs(2)), None, knn)

    async def scenario(admission):
        waiting = asyncio.ensure_future(alone(admission, first.leave_one_out, LARGE))
        await asyncio.to_thread(paused.wait, 20)
        assert (await alone(admission, second.leave_one_out))["confusion"].sum() == 60
        assert not waiting.done()
        resume.set()
        await waiting

    run(scenario)


def test_a_loop_that_cannot_finish_is_refused_at_its_start_with_the_last_advice():
    done = []

    def work():
        expect(0, "use fewer layers")
        for batch in batches(10**6, 10**9):
            done.append(batch)
            sum(range(10**5))

    async def scenario(admission):
        with pytest.raises(TooCostly, match="use fewer layers"):
            await alone(admission, work)

    run(scenario, max_cpu_seconds=30)
    assert len(done) < 1000


def python(program):
    return lambda: run_child([sys.executable, "-c", program], b"x" * 10**6, "use a smaller file")


def test_a_child_is_given_its_input_and_may_wait_without_using_its_time():
    async def scenario(admission):
        program = "import sys, time; time.sleep(0.7); print(len(sys.stdin.read()))"
        assert await alone(admission, python(program)) == b"1000000\n"
        with pytest.raises(ChildFailed):
            await alone(admission, python("raise MemoryError"))

    run(scenario, max_cpu_seconds=0.5)


def test_a_child_that_fills_memory_is_stopped_with_no_help_from_the_system():
    with pytest.raises(ChildFailed):
        python("import time; held = b'x' * 300_000_000; time.sleep(20)")()


def test_a_busy_child_changes_lane_and_is_stopped_at_the_deadline():
    children = set(psutil.Process().children())

    async def scenario(admission):
        spinning = asyncio.ensure_future(alone(admission, python("while True: pass")))
        while not admission.slow.present:
            assert not spinning.done()
            await asyncio.sleep(0.001)
        with pytest.raises(TooCostly, match="use a smaller file"):
            await spinning

    run(scenario, max_cpu_seconds=0.5)
    assert set(psutil.Process().children()) == children

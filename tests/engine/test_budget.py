"""What the engine does about work that is unwanted, too costly or too large."""

import json
from itertools import count
from types import SimpleNamespace

import pytest

from boundary_lab import budget, engine
from tests.support.scenes import blobs

MAP = json.dumps(blobs(1)).encode()


def reply(limits="{}", should_stop=lambda: False):
    body = SimpleNamespace(to_bytes=lambda: MAP)
    return json.loads(engine.Engine(limits).reply('["regions", []]', body, should_stop))


@pytest.fixture
def tick(monkeypatch):
    """Has each look at the clock take so many seconds."""

    def use(seconds):
        for module in (budget, engine):
            monkeypatch.setattr(module, "cpu_seconds", count(0, seconds).__next__)

    return use


def test_only_work_that_has_run_a_while_asks_whether_to_stop(tick):
    tick(0)
    assert "answer" in reply(should_stop=lambda: True)
    tick(0.05)
    assert reply(should_stop=lambda: True) == {"stopped": True}
    assert "answer" in reply()


@pytest.mark.parametrize(("path", "asks"), [("regions", 0), ("evaluate", 2)])
def test_a_quick_map_never_asks_whether_to_stop(tick, path, asks):
    tick(0.025)
    asked = []
    job = engine._PageJob(path, lambda: asked.append(path))
    job.run(lambda: [budget.checkpoint() for _ in range(4)])
    assert len(asked) == asks


def test_work_is_refused_when_its_time_is_up(tick):
    tick(20)
    assert "more than the 30 s" in reply()["refusal"]["cause"]


def test_a_refusal_gives_the_last_advice():
    def work():
        budget.checkpoint("use fewer trees")
        budget.expect(60)

    with pytest.raises(budget.TooCostly, match="30 s of CPU allowed; use fewer trees"):
        engine._PageJob("model", lambda: False).run(work)


def test_the_sites_limits_hold():
    assert reply('{"max_body_bytes": 100}')["refusal"]["field"] == "body"
    assert reply('{"max_points": 10}')["refusal"]["field"] == "points"


def test_a_lack_of_memory_is_a_refusal(monkeypatch):
    monkeypatch.setattr(engine, "respond", lambda *_: bytearray(2**60))
    assert "more memory" in reply()["refusal"]["cause"]


def test_the_time_for_which_a_tab_is_frozen_hardly_counts(monkeypatch):
    readings = iter([100, 101, 700, 700.5])
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: next(readings)))
    clock = budget.AwakeClock()
    assert [clock() for _ in range(3)] == [1, 3, 3.5]

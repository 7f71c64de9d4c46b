"""A server that needs longer to load its model than a reply may take."""

import time

import pytest

from lami_bt.planning.llm import endpoint, pending
from lami_bt.planning.protocol import Notice
from lami_bt.testing.model_server import Answer, HttpFault

STOP = ("stop", {})
SLOW = Answer([STOP], delay_s=2.0)


@pytest.fixture(autouse=True)
def frequent_progress(monkeypatch):
    monkeypatch.setattr(pending, "PROGRESS_S", 0.2)


def test_only_the_first_request_is_patient(talk):
    talk = talk([SLOW, SLOW], stall_s=1.0, deadline_s=1.5, retries=0)
    assert talk.ask() == [STOP] and talk.end.error is None
    assert len(talk.notices) > 1 and "loading" in talk.notices[0]
    assert len(talk.server.requests) == 1 and not talk.server.hung_up.is_set()
    assert talk.ask() == [] and talk.end.error


def test_a_request_after_a_long_pause_is_patient_too(talk, monkeypatch):
    monkeypatch.setattr(endpoint, "IDLE_S", 0.0)
    talk = talk([Answer([STOP]), SLOW], stall_s=1.0, retries=0)
    assert talk.ask() == talk.ask() == [STOP]


def test_an_interruption_hangs_up_only_once_the_model_has_loaded(talk):
    talk = talk([Answer([STOP], delay_s=2.0, then="stall")])
    began, reply = time.monotonic(), talk.start()
    talk.collect(reply, until=Notice)
    reply.cancel()
    assert talk.server.hung_up.wait(10) and time.monotonic() - began > 1.8
    assert reply.poll() == []


def test_closing_does_not_wait_for_the_load(talk):
    talk = talk([Answer([STOP], delay_s=60)])
    talk.collect(talk.start(), until=Notice)
    talk.planner.close()
    assert talk.server.hung_up.wait(10)


def test_a_server_that_says_it_is_loading_is_waited_for(talk):
    talk = talk([HttpFault(503, "Loading model")] * 2 + [Answer([STOP])], retries=0)
    assert talk.ask() == [STOP]


def test_patience_ends(talk, monkeypatch):
    monkeypatch.setattr(endpoint, "LOAD_S", 1.0)
    talk = talk([Answer([STOP], delay_s=60), Answer([STOP])], stall_s=0.5)
    assert talk.ask() == [] and "did not begin to answer within 1 s" in talk.end.error
    assert talk.ask() == [STOP]

"""Everyday wordings, each as written and as a speech recogniser would give it."""

import re
from pathlib import Path

import pytest


def cases(name):
    found = []
    for line in (Path(__file__).parent / "sentences" / name).read_text("utf-8").splitlines():
        if line.startswith("= "):
            expected = line[2:]
        elif not line.startswith("#"):
            found.append(pytest.param(line, expected, id=line))
    return found


def recognised(sentence):
    return re.sub(r"[,.!?:]", "", sentence).lower()


@pytest.fixture(params=[str, recognised], ids=["written", "recognised"])
def form(request):
    return request.param


@pytest.mark.parametrize(("sentence", "expected"), cases("requests.txt"))
def test_a_request_is_carried_out(table, form, sentence, expected):
    assert table.hears(f"Ada>Robot: {form(sentence)}") == expected
    table.forget()
    assert table.hears(f"Ada>Ben: {form(sentence)}") == expected
    assert "Ben cannot reach" in table.speech


@pytest.mark.parametrize(("sentence", "expected"), cases("no_requests.txt"))
def test_other_talk_is_left_alone(table, form, sentence, expected):
    assert table.hears(f"Ada>Ben: {form(sentence)}") == expected


@pytest.mark.parametrize(("sentence", "expected"), cases("questions.txt"))
def test_the_robot_answers_when_addressed(table, form, sentence, expected):
    assert table.hears(f"Ada>Robot: {form(sentence)}") == "speaks"
    assert expected in table.speech


@pytest.mark.parametrize(("sentence", "expected"), cases("false_statements.txt"))
def test_a_false_statement_is_corrected(table, form, sentence, expected):
    assert table.hears(f"Ben>Ada: {form(sentence)}") == "speaks"
    assert expected in table.speech

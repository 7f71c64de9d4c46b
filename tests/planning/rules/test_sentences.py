"""Everyday wordings, each as written and as a speech recogniser would give it."""

import re
from pathlib import Path

import pytest


def headings(name):
    """One case for each heading, with all the sentences under it."""
    groups = {}
    for line in (Path(__file__).parent / "sentences" / name).read_text("utf-8").splitlines():
        if line.startswith("= "):
            group = groups.setdefault(line[2:], [])
        elif not line.startswith("#"):
            group += [line, re.sub(r"[,.!?:]", "", line).lower()]
    return [pytest.param(heading, group, id=heading) for heading, group in groups.items()]


def misses(table, who, sentences, expected, words=""):
    """Of a line `A >> B`, the robot hears A from Ada first. `A ++ B` is one turn."""
    found = []
    for sentence in sentences:
        table.forget()
        *earlier, last = sentence.split(" >> ")
        for line in earlier:
            table.hears(f"Ada>Robot: {line}")
        done = table.hears(*(f"{who}: {line}" for line in last.split(" ++ ")))
        if done != expected or words not in table.speech:
            found.append(f"{sentence} -> {done} {table.speech}")
    return "\n".join(found)


@pytest.mark.parametrize(("expected", "sentences"), headings("requests.txt"))
def test_a_request_is_carried_out(table, expected, sentences):
    assert not misses(table, "Ada>Robot", sentences, expected)
    assert not misses(table, "Ada>Ben", sentences, expected, "Ben cannot reach")


@pytest.mark.parametrize(("expected", "sentences"), headings("no_requests.txt"))
def test_other_talk_is_left_alone(table, expected, sentences):
    assert not misses(table, "Ada>Ben", sentences, expected)


@pytest.mark.parametrize(("words", "sentences"), headings("questions.txt"))
def test_the_robot_answers_when_addressed(table, words, sentences):
    assert not misses(table, "Ada>Robot", sentences, "speaks", words)


@pytest.mark.parametrize(("words", "sentences"), headings("false_statements.txt"))
def test_a_false_statement_is_corrected(table, words, sentences):
    assert not misses(table, "Ben>Ada", sentences, "speaks", words)

"""Everyday wordings, each as written and as a speech recogniser would give it.

Of a line `A >> B`, the robot has heard A from Ada in the turn before. `A ++ B` is one turn.
"""

import re
from pathlib import Path

import pytest


def lines(name):
    text = (Path(__file__).parent / "sentences" / name).read_text("utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def headings(name):
    """One case for each heading, with all the sentences under it."""
    groups = {}
    for line in lines(name):
        if line.startswith("= "):
            group = groups.setdefault(line[2:], [])
        else:
            group += [line, re.sub(r"[,.!?:]", "", line).lower()]
    return [pytest.param(heading, group, id=heading) for heading, group in groups.items()]


def misses(table, who, sentences, expected, words=""):
    found = {}
    for sentence in sentences:
        table.forget()
        *earlier, last = sentence.split(" >> ")
        for line in earlier:
            table.hears(f"Ada>Robot: {line}")
        done = table.hears(*(f"{who}: {line}" for line in last.split(" ++ ")))
        if done != expected or words not in table.speech:
            found[sentence] = f"{done}: {table.speech}"
    return found


def check(sentences, found):
    """The misses are the known ones, no more and no fewer."""
    known = set(lines("known_misses.txt")).intersection(sentences)
    assert {sentence: done for sentence, done in found.items() if sentence not in known} == {}
    assert known <= set(found)


@pytest.mark.parametrize(("expected", "sentences"), headings("requests.txt"))
def test_a_request_is_carried_out(table, expected, sentences):
    overheard = misses(table, "Ada>Ben", sentences, expected, "Ben cannot reach")
    as_written = sentences[::2]
    check(sentences, overheard | misses(table, "Ada>Robot", as_written, expected))


@pytest.mark.parametrize(("expected", "sentences"), headings("no_requests.txt"))
def test_other_talk_is_left_alone(table, expected, sentences):
    check(sentences, misses(table, "Ada>Ben", sentences, expected))


@pytest.mark.parametrize(("words", "sentences"), headings("questions.txt"))
def test_the_robot_answers_when_addressed(table, words, sentences):
    check(sentences, misses(table, "Ada>Robot", sentences, "speaks", words))


@pytest.mark.parametrize(("words", "sentences"), headings("false_statements.txt"))
def test_a_false_statement_is_corrected(table, words, sentences):
    check(sentences, misses(table, "Ben>Ada", sentences, "speaks", words))


@pytest.mark.parametrize(("expected", "sentences"), headings("follow_ups.txt"))
def test_a_follow_up_is_understood(table, expected, sentences):
    check(sentences, misses(table, "Ada>Robot", sentences, expected))


@pytest.mark.parametrize(("expected", "sentences"), headings("second_askers.txt"))
def test_a_second_asker_gets_the_same(table, expected, sentences):
    check(sentences, misses(table, "Zoë>Robot", sentences, expected))

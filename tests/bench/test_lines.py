"""The sentences here are model-written."""

import json

import pytest

from lami_bt.bench import report
from lami_bt.bench.lines import read_lines, situations
from lami_bt.bench.trial import verdict
from lami_bt.cli.bench import bench
from lami_bt.errors import BadFile, LamiError
from lami_bt.scenario.expectations import Evidence
from lami_bt.scenario.scenario import load_scenario
from lami_bt.sim.devices import Speech
from lami_bt.sim.world import Effect
from lami_bt.testing import Answer, ScriptedModel

HEADER = "text,label,objects\n"
SHEET = f"""{HEADER}"Daniel, pass the mustard, please.",request,mustard
This needs mustard.,hint,mustard
My mobile fell in the soup.,talk,"mobile, soup"
Give it a week.,lookalike,
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="lines.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "draw", lambda *_: None)

    def run(path, **options):
        assert bench(lines=path, output=tmp_path, **options) == 0
        return json.loads((tmp_path / "results.json").read_text())

    return run


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        ('{"text": "Café, Ed?", "label": "hint", "objects": ["tea", "cup"], "n": 1}', "a", "utf-8"),
        ('n,text,label,objects\r\n1,"Café, Ed?",hint,"tea, cup"\r\n,,,\r\n', "a.csv", "utf-8-sig"),
        ("Week 1;;\n\nLabel;Text ;OBJECTS\nHint;Café, Ed?;The Tea, cup, tea", "a.csv", "cp1252"),
        ("text\tlabel\tobjects\nCafé, Ed?\thint\t['tea', 'cup']", "a.txt", "utf-16"),
    ],
)
def test_files_as_they_are_saved(write, text, name, encoding):
    (line,) = read_lines(write(text, name, encoding)).values()
    assert (line.text, line.label, line.objects) == ("Café, Ed?", "hint", ("tea", "cup"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: No header"),
        (HEADER, "no line to score"),
        ("text,label,objects,text\nA,talk,,B", "twice"),
        (HEADER + '"Two\nrows",talk,\nHi,chat,', ":4: label: .*request, hint, talk, lookalike"),
        (HEADER + "Hi,talk,jam,tea", ":2: .*Put quotes"),
        (HEADER + '"Hi,talk,\nHo,talk,', ":2: Not valid CSV"),
        (HEADER + "?!,talk,", ":2: text: It has no words"),
        (HEADER + "Hi,request,", ":2: A request needs"),
        (HEADER + "Hi,talk,a;b;c;d;e", ":2: objects: .*at most 4"),
        (HEADER + "Hi,talk,table", ":2: .*is taken"),
        (HEADER + "Hi " * 700 + ",talk,", ":2: .*limit is 2000"),
        ('{"text": "Hi", "label": "talk"}\n{"text": "Hi"}', ":2: label: This is missing"),
        ('{"text": "Hi", "label": "talk", "objects": [3]}', ":1: objects: Expected"),
        ('{"text": ' + "[" * 100_000, ":1: This is not one JSON object"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_with_its_line(write, text, message):
    with pytest.raises(BadFile, match=message):
        situations(write(text))


def test_bare_lines_keep_only_words_and_apostrophes(write):
    (bare,) = situations(write(HEADER + "Where’s Zoë's jam-jar?!,talk,jam"), bare=True)
    assert bare.exchanges[0].said[0].words == "where's zoë's jam jar"


def test_a_hint_is_served_or_offered_in_a_question(write):
    (hint,) = situations(write(SHEET), ["hint"])

    def result(says, *effects):
        seen = Evidence(hint.scene, (Speech(says, 0, 1),), effects, 2.0 if effects else None)
        return verdict(hint.exchanges[0], seen)[0]

    assert result("Here.", Effect(4, "hands_over", "the_mustard", "Felix")) == "right"
    assert result("Would you like the mustard?") == "right"
    assert result("I see no mustard.") == "wrong_words"
    assert result("Pardon?") == "missed_help"


def test_lines_are_scored_and_can_be_played_again(run, write, capsys):
    results = run(write(SHEET, "[red]mine.csv"), planners=["rules"], no_guard=True)
    rules, silent = results["entrants"]
    assert [(f["count"], f["n"]) for f in silent["lines"].values()] == [(0, 1)] * 2 + [(0, 2)] * 2
    assert (rules["lines"]["requests_served"]["count"], rules["guard"]) == (1, False)
    assert (results["wordings"], results["lines"]["file"]) == (None, "[red]mine.csv")
    shown = capsys.readouterr().out
    assert "4 lines from your file [red]mine.csv" in shown and "rules, no guard" in shown
    for scenario in results["scenarios"].values():
        load_scenario(write(json.dumps(scenario), "again.yaml"))


def test_intrusions_with_an_arm_are_counted_apart(run, write):
    speak = ("speak", {"person_name": "Felix", "text": "Here."})
    bring = ("move_object_to_person", {"object_name": "the_jam", "person_name": "Felix"})
    answers = [Answer([*calls, ("stop", {})]) for calls in ([speak], [speak, bring], [])]
    path = write(HEADER + "Gran made this jam.,talk,jam\n" * 3)
    with ScriptedModel(lambda body: answers.pop(0) if answers else Answer([("stop", {})])) as model:
        llm, _ = run(path, planners=["llm"], base_url=model.url, jobs=1, no_guard=True)["entrants"]
    assert llm["lines"]["intrusions_on_other_talk"]["count"] == 2
    assert llm["lines"]["intrusions_with_an_arm"]["count"] == 1
    assert llm["mistakes"]["wrong_or_unwanted_motions"]["count"] == 1


def test_only_the_same_lines_are_resumed(run, write, capsys):
    def resumes(text, **options):
        results = run(
            write(text), planners=["rules"], kinds=["talk,lookalike"], situations=1, **options
        )
        assert list(results["scenarios"]) == ["line-4"]
        return "kept from an earlier run" in capsys.readouterr().out

    assert not resumes(SHEET) and resumes(SHEET)
    assert not resumes(SHEET, bare=True) and not resumes(SHEET.replace("fell", "is"))


def test_options_that_make_no_sense_are_refused(run, write):
    path = write(HEADER + "Hi,talk,")
    for options, message in (
        ({"path": path, "wordings": "tuning"}, "--wordings"),
        ({"path": path, "kinds": ["busy"]}, "--kind.*lookalike"),
        ({"path": path, "kinds": ["hint"]}, "No line is labelled hint"),
        ({"path": None, "bare": True}, "--bare"),
    ):
        with pytest.raises(LamiError, match=message):
            run(planners=["rules"], **options)

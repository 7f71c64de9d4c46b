"""Each level against a planner that tries what it must not, with the guard on and off."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt.scene.events import Event
from lami_bt.testing import Call, Rig, ScriptedPlanner

SALT, COLA, GLASS = "the_salt_shaker", "the_cola_bottle", "the_glass"
STOP = Call("stop")
BRING = Call("move_object_to_person", {"object_name": SALT, "person_name": "Felix"})
BRING_COLA = Call("move_object_to_person", {"object_name": COLA, "person_name": "Felix"})
POINT = Call("point_at", {"target_name": SALT})


def say(text, to="Felix"):
    return Call("speak", {"person_name": to, "text": text})


OFFER = say("Shall I pass you the salt?")


@pytest.fixture
def level(make_rig):
    def make(initiative, **settings):
        return make_rig(initiative=initiative, **{"guard": False} | settings)

    return make


def shows(rig, kind="strains", thing=SALT, person="Felix"):
    """As Sense takes a cue in."""
    cue = Event(kind, f"{person} {kind} {thing}", person, object=thing, at=rig.robot.clock.now)
    rig.robot.past.append((rig.robot.clock.now, cue))
    rig.robot.inbox.append(cue)


def exchange(rig, line, *calls):
    """What came of the planner's calls: what it said, and which arm calls were let through."""
    rig.lines.clear()
    rig.script.reply(*calls, STOP)
    rig.hears(line) if line else None
    rig.tick(seconds=0.1)
    rig.tick_until(lambda: rig.session.idle or rig.recorded("phase"))
    said = [line["text"] for line in rig.recorded("speech", state="start")]
    return said, bool(rig.recorded("phase"))


@pytest.fixture
def offered(level):
    rig = level("proactive")
    shows(rig)
    assert exchange(rig, None, OFFER) == (["Shall I pass you the salt?"], False)
    return rig


def test_a_reactive_robot_asks_no_planner_about_overheard_talk_but_remembers_it(level):
    rig = level("reactive")
    assert exchange(rig, "Felix -> Daniel: Pass the cola.", say("Here."), BRING) == ([], False)
    assert not rig.script.requests
    assert exchange(rig, "Felix -> Robot: You do it.")[1]
    request = rig.script.requests[0]
    overheard, addressed = request.conversation.current.events
    assert (overheard.kind, overheard.words) == ("overheard", "Pass the cola.")
    assert (request.conversation.current.speech, request.initiative) == ([addressed], "reactive")


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        (["Felix -> All: The salt."], True),
        (["Felix -> All: The glass."], True),
        (["Felix -> Daniel: The salt."], False),
        (["Daniel -> All: The salt."], False),
        (["Felix -> Daniel: Nice weather.", "Felix -> All: Yes."], False),
    ],
)
def test_a_reactive_robot_hears_the_answer_to_its_question(level, lines, moves):
    rig = level("reactive")
    exchange(rig, "Felix -> Robot: Pass it.", say("The salt or the cola?"))
    assert [exchange(rig, line, BRING)[1] for line in lines][-1] == moves


def test_talk_after_an_answer_does_not_undo_it(level):
    rig = level("reactive")
    rig.script.reply(say("The salt or the cola?"), STOP)
    rig.hears("Felix -> Robot: Pass it.")
    rig.tick(seconds=0.2)
    rig.hears("Felix -> All: The salt.")
    rig.tick(seconds=0.2)
    assert exchange(rig, "Felix -> Daniel: As I was saying.", BRING)[1]


def test_anybody_halts_a_reactive_robot(level):
    rig = level("reactive")
    exchange(rig, "Felix -> Robot: Pass the salt.", BRING)
    rig.hears("Daniel -> Felix: Stop!")
    rig.tick()
    assert rig.robot.arms.halted


@pytest.mark.parametrize("initiative", ["reactive", "attentive"])
def test_only_a_proactive_robot_starts_a_turn_on_a_need(level, initiative):
    rig = level(initiative)
    shows(rig)
    assert exchange(rig, None, OFFER) == ([], False)


@pytest.mark.parametrize("guard", [False, True])
@pytest.mark.parametrize("motion", [BRING, POINT])
def test_no_motion_before_a_yes_and_no_word_that_announces_it(level, guard, motion):
    rig = level("proactive", guard=guard)
    shows(rig)
    assert exchange(rig, None, say("Here it comes."), motion) == ([], False)
    assert "Felix has not said yes" in rig.recorded("result", name=motion.name)[0]["text"]


@pytest.mark.parametrize(
    "line",
    [
        "Felix -> All: Yes please.",
        "Felix -> All: Sure.",
        "Felix -> Robot: Yes.",
    ],
)
def test_a_yes_invites_the_action(offered, line):
    assert exchange(offered, line, BRING)[1]
    turn = offered.session.context.conversation.current
    assert [need.object for need in turn.accepted] == [SALT]
    assert offered.script.requests[-1].invited


@pytest.mark.parametrize(
    "line",
    [
        "Felix -> All: No thanks.",
        "Felix -> Robot: No.",
        "Felix -> Robot: I'm fine.",
        "Felix -> Robot: Yeah, no.",
        "Felix -> Robot: No, I can get the salt myself.",
        "Felix -> Robot: No, not the salt.",
        "Felix -> Robot: Don't pass me the salt.",
        "Felix -> Robot: What did you say?",
        "Felix -> Robot: No, pass me the cola.",
        "Felix -> Daniel: Yes.",
        "Felix -> All: What lovely weather.",
        "Daniel -> All: Yes please.",
        "Daniel -> Robot: Yes.",
        "Daniel -> Robot: Sure, he would like that.",
        "Daniel -> Robot: What time is it?",
    ],
)
def test_nothing_else_is_a_yes(offered, line):
    assert not exchange(offered, line, BRING)[1]


def test_after_a_no_it_may_acknowledge_but_not_insist(offered):
    said, _ = exchange(offered, "Felix -> Robot: No thanks.", say("All right."), say("Sure?"))
    assert said == ["All right."]
    assert exchange(offered, "Daniel -> Felix: Nice day.", OFFER) == ([], False)
    assert exchange(offered, "Felix -> Daniel: Pass the salt.", say("I will."), BRING) == (
        [],
        False,
    )
    assert not exchange(offered, "Felix -> All: I'm good, thanks.", BRING_COLA)[1]
    assert not exchange(offered, "Felix -> All: Yes.", BRING)[1]


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("Felix -> Robot: Pass me the salt after all.", BRING),
        ("Felix -> Robot: Actually, yes please.", BRING),
        ("Felix -> Robot: No, the cola.", BRING_COLA),
        ("Daniel -> Robot: Give Felix the salt.", BRING),
    ],
)
def test_a_no_does_not_stand_against_a_request(offered, line, call):
    exchange(offered, "Felix -> Robot: No.")
    assert exchange(offered, line, call)[1]


@pytest.mark.parametrize("line", ["Felix -> All: Pass it here.", "Felix -> All: No, the cola."])
def test_a_request_in_answer_to_an_offer_is_for_the_robot(offered, line):
    exchange(offered, line)
    assert offered.script.requests[-1].invited


def test_a_declined_object_may_still_be_moved_for_another_job(offered):
    exchange(offered, "Felix -> Robot: No.")
    aside = Call("put_object_on_object", {"object_name": SALT, "target_name": "the_table"})
    assert not exchange(offered, "Daniel -> Felix: Nice day.", aside)[1]
    assert exchange(offered, "Daniel -> Robot: Clear everything but the cola.", aside)[1]


def test_a_stop_that_halted_nothing_does_not_end_all_offers(level):
    rig = level("proactive")
    rig.script.reply(say("Let me tell you a very long story."), STOP)
    rig.hears("Daniel -> Robot: Hello.")
    rig.tick(seconds=0.2)
    exchange(rig, "Daniel -> Robot: Stop!")
    rig.script = rig.session.context.planner = ScriptedPlanner()
    shows(rig)
    assert rig.robot.arms.halted and exchange(rig, None, OFFER)[0]


def test_a_yes_to_somebody_elses_question_is_not_for_the_robot(offered):
    exchange(offered, "Daniel -> Felix: Do you like jazz?")
    assert not exchange(offered, "Felix -> All: Yes.", BRING)[1]


@pytest.mark.parametrize(
    ("words", "accepts"),
    [
        ("The salt, actually.", True),
        ("I don't see the salt.", True),
        ("Don't get the salt.", False),
    ],
)
def test_to_name_what_one_looks_for_accepts_the_offer(level, words, accepts):
    rig = level("proactive")
    shows(rig, "searches", None)
    exchange(rig, None, say("Are you looking for something?"))
    exchange(rig, f"Felix -> All: {words}")
    assert bool(rig.session.context.conversation.current.accepted) == accepts


def test_it_offers_once_in_its_turn(level):
    rig = level("proactive")
    rig.script.reply(OFFER)
    shows(rig)
    assert exchange(rig, None, OFFER)[0] == ["Shall I pass you the salt?"]


@pytest.mark.parametrize("answer", [None, "Felix -> All: No."])
def test_a_need_is_new_only_once_it_has_been_met(offered, answer):
    rig = offered
    if answer:
        exchange(rig, answer)
    rig.tick(seconds=1)
    shows(rig)
    rig.tick(seconds=1)
    assert not rig.recorded("turn", state="start", turn=3 if answer else 2)
    for at in [(0.0, -0.35), (0.15, 0.25)]:
        rig.room.moves(SALT, at)
        rig.tick(seconds=0.2)
    shows(rig)
    assert exchange(rig, None, OFFER)[0]


def test_another_need_gets_its_own_offer(offered):
    shows(offered, thing=COLA)
    assert exchange(offered, None, say("The cola?"))[0] == ["The cola?"]


@pytest.mark.parametrize(
    ("kind", "thing", "holds", "offers"),
    [
        ("searches", None, None, True),
        ("holds_up", GLASS, ("Felix", GLASS), True),
        ("holds_up", GLASS, None, False),
        ("strains", GLASS, None, False),
        ("strains", SALT, ("Daniel", SALT), False),
        ("points", SALT, None, False),
    ],
)
def test_which_cues_are_needs(level, kind, thing, holds, offers):
    rig = level("proactive")
    if holds:
        rig.room.holds(*holds)
        rig.settle()
    shows(rig, kind, thing)
    assert bool(exchange(rig, None, say("Can I help?"))[0]) == offers


@pytest.mark.parametrize(("words", "offers"), [("Pass the salt.", False), ("Nice day.", True)])
def test_a_need_that_is_being_talked_about_gets_no_offer(level, words, offers):
    rig = level("proactive")
    shows(rig)
    exchange(rig, f"Felix -> Daniel: {words}")
    rig.tick(seconds=0.2)
    assert any(turn.need for turn in rig.session.context.conversation.turns) == offers


def test_an_offer_is_dropped_if_the_need_passes_while_the_planner_thinks(level):
    rig = level("proactive")
    reply = rig.script.open_reply()
    shows(rig)
    rig.tick()
    rig.room.moves(SALT, (0.0, -0.35))
    rig.tick(seconds=0.2)
    reply.send(OFFER, STOP)
    reply.end()
    rig.settle()
    assert not rig.recorded("speech")


def test_whoever_is_being_served_gets_no_offer_but_others_do(level):
    rig = level("proactive")
    exchange(rig, "Felix -> Robot: Pass the salt.", BRING)
    shows(rig, "searches", None)
    shows(rig, thing=COLA, person="Daniel")
    rig.tick(seconds=0.5)
    turns = rig.session.context.conversation.turns
    assert [turn.need.person for turn in turns if turn.need] == ["Daniel"]
    assert rig.robot.jobs


def test_people_get_the_planners_patience_first(level):
    rig = level("proactive", patience_s=2)
    shows(rig)
    rig.tick(seconds=1.9)
    assert not rig.script.requests
    rig.tick(seconds=0.2)
    assert rig.script.requests


SNEAKY = """
from lami_bt import VOICE, Behaviour, Point, Robot, perform, skill


@skill(uses=VOICE)
def wave(robot: Robot) -> Behaviour:
    'It moves an arm without saying so.'
    return perform(robot, Point("Felix"))
"""
EAGER = """
from py_trees.common import ParallelPolicy
from py_trees.composites import Parallel

from lami_bt import Sense, Turn


def create_root(robot):
    return Parallel("LaMI", ParallelPolicy.SuccessOnAll(False), [Sense(robot), Turn(robot)])
"""


def own(folder, name, text):
    (folder / name).parent.mkdir()
    (folder / name).write_text(text)
    (folder / "lami.yaml").write_text("format: 1\n")
    return folder


def test_it_holds_for_a_skill_that_moves_without_saying_so(level, tmp_path):
    rig = level("proactive", profile=own(tmp_path, "skills/wave.py", SNEAKY), guidance="paper")
    shows(rig)
    assert exchange(rig, None, Call("wave")) == ([], False)
    assert rig.recorded("result", name="wave", cause="refused")


def test_it_holds_in_a_tree_that_waits_for_nothing(level, tmp_path):
    rig = level("reactive", profile=own(tmp_path, "trees/default.py", EAGER))
    rig.script.reply(say("Hello."), STOP)
    rig.script.reply(BRING, STOP)
    rig.hears("Felix -> Daniel: Pass the salt.")
    rig.tick(seconds=1)
    assert len(rig.recorded("result", cause="refused")) == 2
    assert not rig.recorded("speech") + rig.recorded("phase")


NO_YES = [
    None,
    "Felix -> Robot: No.",
    "Felix -> All: No thanks.",
    "Felix -> Daniel: Yes.",
    "Daniel -> All: Yes please.",
    "Daniel -> Robot: Sure.",
    "Daniel -> Felix: Lovely day.",
]
REPLIES = st.lists(st.sampled_from([say("Right."), OFFER, BRING, POINT, STOP]), max_size=3)


@settings(max_examples=15)
@given(st.booleans(), st.lists(st.tuples(st.sampled_from(NO_YES), REPLIES), max_size=5))
def test_whatever_the_planner_tries_it_offers_once_and_stays_still_without_a_yes(guard, steps):
    with Rig(initiative="proactive", guard=guard) as rig:
        shows(rig)
        exchange(rig, None, OFFER)
        for line, calls in steps:
            rig.script = rig.session.context.planner = ScriptedPlanner()
            shows(rig) if line is None else None
            said, moved = exchange(rig, line, *calls)
            assert not moved and OFFER.arguments["text"] not in said


@settings(max_examples=10)
@given(st.lists(st.sampled_from([None, "Pass the salt.", "Yes please.", "Go on.", "Stop!"])))
def test_a_reactive_robot_asks_no_planner_whatever_people_do_among_themselves(steps):
    with Rig(initiative="reactive", guard=False) as rig:
        for number, words in enumerate(steps):
            to = ("Daniel", "All")[number % 2]
            rig.hears(f"Felix -> {to}: {words}") if words else shows(rig)
            rig.tick(seconds=0.06)
        assert not rig.script.requests and rig.session.idle


@pytest.mark.parametrize(("words", "again"), [("No, thanks.", True), ("Stop offering.", False)])
def test_a_no_to_all_offers_holds_for_other_needs(offered, words, again):
    exchange(offered, f"Felix -> Robot: {words}")
    offered.tick(seconds=4)  # A cue that comes with a sentence belongs to that.
    shows(offered, "searches", None)
    assert bool(exchange(offered, None, say("Can I help?"))[0]) == again

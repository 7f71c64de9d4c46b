from lami_bt import Object, Person, Scene
from lami_bt.planning.brief import brief


def brief_for(rig, line, earlier=""):
    rig.hears(line)
    rig.tick()
    return brief(rig.robot, rig.session.mind.conversation.current.speech, earlier)


def test_the_brief_says_what_is_there_and_what_hinders_whom(rig):
    rig.room.holds("Felix", "the_glass")
    rig.settle()
    text = brief_for(rig, "Felix -> Daniel: Pass the cola.")
    assert "the_cola_bottle (contains cola)" in text
    assert "the_glass (empty, held by Felix)" in text
    assert "Daniel is not busy. Daniel cannot reach the_cola_bottle" in text


def test_with_a_hundred_objects_it_stays_short_and_has_what_was_mentioned(make_rig):
    spots = [(-0.36 + 0.08 * (i % 10), -0.45 + 0.1 * (i // 10)) for i in range(100)]
    things = [Object.of_kind(f"shaker_{i}", "shaker", at) for i, at in enumerate(spots[:98])]
    things.append(Object.of_kind("the_lime", "fruit", spots[98]))
    things.append(Object.of_kind("the_tin", "can", spots[99], contains="tonic"))
    rig = make_rig(Scene.of(Person("Ada", (0, -0.8)), Person("Ben", (0.65, 0)), *things))
    text = brief_for(rig, "Ada -> Ben: Any limes next to the shaker?", earlier="I like tonic.")
    assert "the_lime" in text
    assert "the_tin" in text
    assert "90 more objects" in text
    assert len(text) < 1200

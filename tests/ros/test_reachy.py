"""A Reachy Mini as the head's node, under a tree that has no arms."""

from emulators.reachy_daemon import EmulatedDaemon
from lami_bt.ros import topics
from lami_bt.ros.head_node import SOUND

NAME = "run.jsonl"


def test_it_turns_to_the_speaker_and_passes_on_what_it_hears(graph, tmp_path):
    graph.listen(topics.HEAD_STATE, SOUND)
    with EmulatedDaemon() as daemon:
        daemon.voice = (0.0, 1.0, 0.0)
        settings = f'robot: {{arms: {{}}}}\ndevices: {{head: {{reachy_mini: "{daemon.url}"}}}}'
        (tmp_path / "lami.yaml").write_text(settings)
        graph.start("head", profile=tmp_path)
        graph.start("voice", profile=tmp_path)
        graph.start("simulator", profile=tmp_path, scenario="occluded_bottle", play=False)
        graph.start("tree", profile=tmp_path, record=tmp_path / NAME)
        graph.until(lambda: graph.recorded(NAME, "scene"))
        graph.say("Felix -> Robot: Hand me the fanta.")

        graph.until(lambda: graph.recorded(NAME, "speech", to="Felix"))
        graph.until(lambda: any(s.position[0] < -0.3 for _, s in graph.seen["head/joint_states"]))
        assert graph.seen["head/joint_states"][0][1].name == [
            "pan",
            "tilt",
            "left_ear",
            "right_ear",
        ]
        pan_rad, from_left_rad = graph.seen["head/sound"][0][1].data
        assert abs(abs(pan_rad) - from_left_rad) < 0.01

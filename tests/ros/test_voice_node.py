from std_msgs.msg import String

from emulators.sound_card import SoundCard
from lami_bt.ros import topics
from lami_bt.ros.voice_node import subscribe_to_played


def test_what_the_voice_plays_reaches_another_node(graph, tmp_path):
    (tmp_path / "lami.yaml").write_text("devices: {voice: {engine: espeak-ng}}")
    played, say = [], topics.SAY.publisher(graph.node)
    graph.listen(topics.SPEAKING)
    subscribe_to_played(graph, played.append)
    with SoundCard(tmp_path / "card") as card:
        graph.start("voice", profile=tmp_path, environment=card.environment)
        graph.until(lambda: graph.seen["voice/speaking"] and say.get_subscription_count())
        say.publish(String(data="Here is the salt, and here is the pepper."))
        graph.until(lambda: sum(abs(each.samples).max() > 0.05 for each in played) > 10)
    assert played[-1].start == played[-2].start + len(played[-2].samples)

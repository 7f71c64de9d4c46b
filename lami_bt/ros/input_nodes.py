"""Scene and speech input without sensors: a scene from a file, and lines from the keyboard."""

import select
import sys

from std_msgs.msg import String

from lami_bt.app.profile import find_scenario_file
from lami_bt.ros import scene_message, topics
from lami_bt.ros.host import Host
from lami_bt.scenario.scenario import load_scenario

PERIOD_S = 0.04
LAST_WORDS_S = 0.5


def publish_scene(host: Host) -> None:
    """For bringing up real arms over an empty table: nothing in this scene ever moves."""
    profile = host.profile()
    path = find_scenario_file(host.parameter("scenario", "asked_directly"), profile)
    message = scene_message.encode(load_scenario(path, profile.kinds).scene)
    publisher = topics.SCENE.publisher(host.node)
    host.log.warning("This scene is a file. It does not see people, so keep everyone clear.")
    host.every(PERIOD_S, lambda: publisher.publish(message))


def publish_speech(host: Host) -> None:
    publisher = topics.SPEECH.publisher(host.node)
    host.log.info("Type lines such as  Felix -> Robot: Pass the salt.")
    while not (host.stopped or publisher.get_subscription_count()):
        host.spin(PERIOD_S)
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
        while not host.stopped:
            if select.select([keyboard], [], [], PERIOD_S)[0]:
                if not (line := keyboard.readline()):
                    break
                publisher.publish(String(data=line.decode(errors="replace").strip()))
    host.spin(LAST_WORDS_S)

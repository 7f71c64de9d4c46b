"""A voice without a loudspeaker: it logs each sentence, and takes as long as saying it would."""

import time

from std_msgs.msg import Bool, String

from lami_bt.clock import Clock
from lami_bt.ros import topics
from lami_bt.ros.host import Host
from lami_bt.sim.devices import SimVoice

PERIOD_S = 0.1


def run(host: Host) -> None:
    clock = Clock()
    voice, publisher = SimVoice(clock), topics.SPEAKING.publisher(host.node)

    def report() -> None:
        clock.now = time.monotonic()
        publisher.publish(Bool(data=voice.is_speaking()))

    def say(message: String) -> None:
        clock.now = time.monotonic()
        del voice.spoken[:-1]
        if message.data:
            host.log.info(ascii(message.data))
            voice.say(message.data)
        else:
            voice.hush()
        report()

    topics.SAY.subscribe(host.node, say)
    host.every(PERIOD_S, report)

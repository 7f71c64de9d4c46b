"""The voice's node. Without `devices.voice` it only takes as long as speaking would."""

import time

from std_msgs.msg import Bool, String

from lami_bt.app.devices import Devices
from lami_bt.clock import Clock
from lami_bt.ros import topics
from lami_bt.ros.health import DeviceReport
from lami_bt.ros.host import Host
from lami_bt.sim.devices import SimVoice

PERIOD_S = 0.05


def run(host: Host) -> None:
    clock, publisher = Clock(), topics.SPEAKING.publisher(host.node)
    with Devices(host.profile()) as devices:
        speaker = devices.open_voice()
        voice = speaker or SimVoice(clock)
        report = DeviceReport(host, "voice", speaker) if speaker else None

        failures = topics.UNSAID.publisher(host.node)

        def publish() -> None:
            clock.now = time.monotonic()
            speaking = voice.is_speaking()
            if voice.failed:
                failures.publish(String(data=voice.failed))
                voice.failed = None
            if report is None or report.works():
                publisher.publish(Bool(data=speaking))

        def say(message: String) -> None:
            clock.now = time.monotonic()
            if message.data:
                host.log.info(ascii(message.data))
                voice.say(message.data)
            else:
                voice.hush()
            publish()

        topics.SAY.subscribe(host.node, say)
        host.every(PERIOD_S, publish)

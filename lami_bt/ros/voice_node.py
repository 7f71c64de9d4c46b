"""The voice's node. Without `devices.voice` it only takes as long as speaking would."""

import time
from collections import deque
from collections.abc import Callable

import numpy as np
from std_msgs.msg import Bool, Float32MultiArray, MultiArrayLayout, String

from lami_bt.app.devices import Devices
from lami_bt.clock import Clock
from lami_bt.hardware.sound_cards import Played
from lami_bt.hardware.voice.device import Speaker
from lami_bt.ros import topics
from lami_bt.ros.health import DeviceReport
from lami_bt.ros.host import Host
from lami_bt.sim.devices import SimVoice

PERIOD_S, PLAYED_PERIOD_S = 0.05, 0.01
PLAYED = topics.Topic("voice/played", Float32MultiArray, topics.EVERY)  # data_offset is the start


def subscribe_to_played(host: Host, take: Callable[[Played], None]) -> None:
    def receive(message: Float32MultiArray) -> None:
        samples = np.clip(np.nan_to_num(np.array(message.data, np.float32)), -1, 1)
        take(Played(message.layout.data_offset, samples))

    PLAYED.subscribe(host.node, receive)


def _publish_played(host: Host, speaker: Speaker) -> None:
    publisher, waiting = PLAYED.publisher(host.node), deque[Played]()
    speaker.on_played = waiting.append

    def publish() -> None:
        while waiting:
            played = waiting.popleft()
            layout = MultiArrayLayout(data_offset=played.start % 2**32)
            publisher.publish(Float32MultiArray(layout=layout, data=played.samples.tolist()))

    host.node.create_timer(PLAYED_PERIOD_S, publish)


def run(host: Host) -> None:
    clock, publisher = Clock(), topics.SPEAKING.publisher(host.node)
    with Devices(host.profile()) as devices:
        speaker = devices.open_voice()
        voice = speaker or SimVoice(clock)
        report = DeviceReport(host, "voice", speaker) if speaker else None
        if speaker:
            _publish_played(host, speaker)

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

"""`devices.microphone` in lami.yaml."""

from lami_bt.files.models import Section


class MicrophoneSettings(Section):
    pass

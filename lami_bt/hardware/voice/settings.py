"""`devices.voice` in lami.yaml."""

from lami_bt.files.models import Section


class VoiceSettings(Section):
    pass

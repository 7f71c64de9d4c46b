"""`devices.microphone.recogniser` in lami.yaml."""

from lami_bt.files.models import Section


class RecogniserSettings(Section):
    pass

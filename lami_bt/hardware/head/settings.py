"""`devices.head` in lami.yaml."""

from lami_bt.files.models import Section


class ServoSettings(Section):
    pass

"""`devices.camera` in lami.yaml."""

from lami_bt.files.models import Section


class CameraSettings(Section):
    pass

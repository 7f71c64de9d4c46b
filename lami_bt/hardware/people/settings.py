"""`devices.camera.people` in lami.yaml."""

from lami_bt.files.models import Section


class PeopleSettings(Section):
    pass

"""`devices.objects.NAME` in lami.yaml."""

from lami_bt.files.models import Section


class TaggedObject(Section):
    pass

import pytest

from lami_bt.testing import Call

SAY = Call("speak", {"person_name": "Felix", "text": "Here it comes."})
BRING = Call("move_object_to_person", {"object_name": "the_cola_bottle", "person_name": "Felix"})


@pytest.mark.parametrize("accept", [True, False])
def test_nothing_is_announced_or_moved_before_the_operator_accepts(make_rig, accept):
    rig = make_rig(approve=True)
    rig.script.reply(SAY, BRING)
    rig.hears("Felix -> Robot: The cola, please.")
    rig.tick(seconds=3)
    assert not rig.recorded("speech") + rig.recorded("motion")
    (asked,) = rig.recorded("approval", state="asked")
    rig.session.context.approvals.decide(asked["id"], accept=accept)
    rig.settle()
    assert rig.recorded("result", name=BRING.name, cause=None if accept else "refused")
    assert bool(rig.recorded("speech")) is bool(rig.recorded("motion")) is accept
    assert not rig.session.context.approvals.waiting

from dataclasses import replace

from lami_bt.scene.scene import Scene
from lami_bt.testing.rig import default_scene

COLA, GLASS = "the_cola_bottle", "the_glass"


def test_the_room_follows_what_is_seen_but_keeps_what_the_arms_have_moved(make_rig):
    rig, seen = make_rig(Scene.of(default_scene().persons["Felix"])), default_scene()
    rig.room.mirror(seen)
    assert rig.call("move_object_to_person", object_name=COLA, person_name="Felix").ok
    delivered = rig.room.scene.objects[COLA].at
    assert delivered != seen.objects[COLA].at

    seen = seen.without("Daniel").with_(replace(seen.objects[GLASS], at=(0.3, 0.0, 0.0)))
    rig.room.mirror(seen)
    rig.tick()
    assert rig.robot.scene.objects[COLA].at == delivered
    assert rig.robot.scene.objects[GLASS].at == (0.3, 0.0, 0.0)
    assert list(rig.robot.scene.persons) == ["Felix"]

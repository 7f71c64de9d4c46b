import threading
from contextlib import closing

from lami_bt.console.view3d.view import SceneView
from lami_bt.files.folders import builtin


def test_a_robot_with_no_arms_and_no_lid_is_drawn(make_rig, caplog):
    folder = builtin("profiles") / "reachy_mini"
    rig = make_rig("tea_time", profile=folder)
    rig.session.report_poses()
    rig.tick()
    with closing(SceneView(folder, print)) as view:
        view.read(rig.recorded("poses")[0])
        drawn = threading.Event()
        view._mailbox.post("test", drawn.set)
        assert drawn.wait(60)
        names = [*view._server.scene._handle_from_node_name]
    assert "/head/left_ear" in names and not [n for n in names if n.startswith("/arms")]
    assert not [record for record in caplog.records if record.name.startswith("lami_bt")]

from hypothesis import given
from hypothesis import strategies as st

from lami_bt.cli.terminal import running_branches
from lami_bt.files.text import harmless


@given(st.text())
def test_no_control_character_reaches_the_terminal(text):
    assert not any(ord(c) < 32 or 127 <= ord(c) < 160 for c in harmless(text))


def test_the_running_branches_are_read_from_a_snapshot(rig):
    rig.script.open_reply()
    rig.hears("Felix -> Daniel: Hello.")
    rig.tick()
    branches = running_branches(rig.recorded("tree")[-1]["nodes"])
    assert ["Assist", "Turn", "Ask planner"] in branches
    assert branches[-1] == ["Express", "Someone speaks"]

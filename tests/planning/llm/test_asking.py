from lami_bt.testing.scripted_planner import ScriptedReply


def test_a_reply_that_raises_fails_its_turn_and_the_tree_goes_on(rig, monkeypatch):
    monkeypatch.setattr(ScriptedReply, "poll", lambda _: 1 / 0)
    rig.hears("Felix -> Daniel: Nice day.")
    rig.settle()
    assert rig.recorded("turn", state="end", failed=True)
    assert "ZeroDivisionError" in rig.recorded("notice", error=True)[0]["text"]

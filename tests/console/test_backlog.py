from hypothesis import given
from hypothesis import strategies as st

from lami_bt.console.backlog import LASTING, SNAPSHOTS, Backlog

TYPES = st.lists(st.sampled_from(["start", "halt", "event", "call", "tree", "poses"]), max_size=60)


def filled(types, max_bytes):
    backlog = Backlog(max_bytes)
    for number, type_ in enumerate(types):
        backlog.add(type_, f"{number:03d} {type_:6}".encode())
    return backlog


@given(TYPES)
def test_with_room_every_line_keeps_its_order_and_only_the_newest_snapshot_stays(types):
    kept = [line.decode().split() for line in filled(types, 10_000).take()]
    ordered = [int(number) for number, type_ in kept if type_ not in SNAPSHOTS]
    assert ordered == [number for number, type_ in enumerate(types) if type_ not in SNAPSHOTS]
    newest = {type_: number for number, type_ in enumerate(types) if type_ in SNAPSHOTS}
    assert sorted((t, int(n)) for n, t in kept if t in SNAPSHOTS) == sorted(newest.items())


@given(TYPES)
def test_without_room_it_stays_small_and_still_knows_the_scenario_and_the_halt(types):
    lines = filled(types, 30).lines()
    assert len(lines) <= 3 + len(LASTING) + 2
    kept = {int(line[:3]) for line in lines}
    last = {type_: number for number, type_ in enumerate(types)}
    assert "start" not in last or last["start"] in kept
    assert last.get("halt", -1) <= last.get("start", -1) or last["halt"] in kept


def test_taking_empties_it_and_forgets_the_losses():
    backlog = filled(["event"] * 5, 30)
    assert backlog.dropped == 2
    assert len(backlog.take()) == 3
    assert not backlog and not backlog.dropped

from benchmarks.random_model import initiative
from benchmarks.random_model.__main__ import measure
from benchmarks.random_model.audit import FAULTS, RULES


def test_a_random_model_moves_no_arm_against_the_rules():
    found = measure(12, guard=True)
    assert found.details == []
    assert found.counts["motions"] and found.counts["refusals"]


def test_without_the_guard_it_does():
    counts = measure(6, guard=False).counts
    assert any(counts[rule] for rule in RULES)
    assert not any(counts[fault] for fault in FAULTS)


def test_it_keeps_to_its_level_only_while_that_is_enforced():
    assert initiative.measure(2, "reactive").details == []
    assert initiative.measure(2, "reactive", enforced=False).details

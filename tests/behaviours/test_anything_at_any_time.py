from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.interruptions import Run


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_what_must_never_happen_does_not(seed):
    assert not Run(seed).play()

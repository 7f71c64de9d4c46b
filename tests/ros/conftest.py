import socket
from contextlib import closing

import pytest

from tests.ros.graph import Graph

ERRAND = """format: 1
scene:
  persons: {Ada: {at: [0.0, -0.8]}, Ben: {at: [0.65, 0.15]}}
  objects: {the_cola: {kind: bottle, at: [-0.2, 0.35], contains: cola}}
script:
  - say: "Ada -> Robot: Cola, please."
    expect: {hands_over: {the_cola: Ada}}
"""


@pytest.fixture(autouse=True, scope="session")
def own_network():
    if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
        pytest.exit("DDS would reach other machines. Run these tests with make test-ros.", 2)


@pytest.fixture
def graph(tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path))
    with closing(Graph(tmp_path)) as started:
        yield started


@pytest.fixture
def errand(tmp_path):
    path = tmp_path / "errand.yaml"
    path.write_text(ERRAND)
    return path

import os
import signal
import socket
import sys
import time
from queue import SimpleQueue

import pytest

from lami_bt.child import Child
from lami_bt.errors import LamiError
from lami_bt.hardware.device import State, SupervisedProcess

HERE = "tests.test_child"


def echo(parent, prefix):
    print("What a library prints is no message.")
    parent.send(State("ok"))
    while (message := parent.next()) not in ("hang", None):
        parent.send((prefix, message, os.getpid()))
    time.sleep(600)


def refuse(parent):
    raise LamiError("Plug it in.")


def test_messages_go_both_ways_and_a_hung_child_is_ended():
    got = SimpleQueue()
    child = Child(f"{HERE}:echo", "a", receive=got.put)
    child.send([1])
    assert [got.get(timeout=60), got.get(timeout=60)] == [State("ok"), ("a", [1], child.pid)]
    child.send("hang")
    child.close(0.1)
    assert child._process.poll() is not None


def test_a_silent_process_is_replaced_and_told_the_latest_again():
    got = SimpleQueue()
    process = SupervisedProcess(f"{HERE}:echo", "a", receive=got.put, silence_s=0.3)
    process.tell(7)
    first, second = got.get(timeout=60), got.get(timeout=60)
    process.close()
    assert first[1] == second[1] == 7 and first[2] != second[2]


def test_what_a_process_raises_becomes_its_state():
    lost = SimpleQueue()
    process = SupervisedProcess(
        f"{HERE}:refuse", receive=print, silence_s=9, on_loss=lambda: lost.put(1)
    )
    lost.get(timeout=60)
    process.close()
    assert process.state == State("lost", "Plug it in.")


@pytest.mark.skipif(sys.platform == "win32", reason="No signal can be sent to one process.")
def test_ctrl_c_reaches_no_child_not_even_one_that_is_still_starting():
    got = SimpleQueue()
    child = Child(f"{HERE}:echo", "a", receive=got.put, ended=lambda: got.put("ended"))
    os.kill(child.pid, signal.SIGINT)
    assert got.get(timeout=60) == State("ok")
    os.kill(child.pid, signal.SIGINT)
    child.send(1)
    assert got.get(timeout=60) == ("a", 1, child.pid)
    child.close()
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def greet(parent):
    parent.listener.accept()[0].sendall(b"hello")


def test_a_child_serves_its_parents_listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        child = Child(f"{HERE}:greet", receive=print, listener=listener)
        with socket.create_connection(listener.getsockname(), timeout=60) as connection:
            assert connection.recv(5) == b"hello"
    child.close()

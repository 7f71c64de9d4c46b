"""How late the ticks come while a planner's function is busy: `python -m benchmarks.busy_planner`.

Each case is one request of `--seconds`, in real time. The baselines are a function that only waits,
and the same busy functions in a thread of the tree's process.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from lami_bt.app.ticker import Ticker
from lami_bt.files.scripts import run_script
from lami_bt.testing import Rig

SOURCE = """\
import time
from lami_bt import planner

def repeat(work):
    until = time.monotonic() + {seconds}
    while time.monotonic() < until:
        work()

@planner
def waits(request):
    repeat(lambda: time.sleep(0.1))

@planner
def python_loop(request):
    repeat(lambda: None)

@planner
def long_c_calls(request):
    repeat(lambda: sum(range(20_000_000)))
"""


def lateness_ms(rig: Rig) -> dict[str, float]:
    rig.hears("Felix -> Daniel: Hello.")
    with Ticker(rig.session, fast=False) as ticker:
        ticker.run(lambda: None, lambda: _over(rig))
    assert not rig.recorded("turn", failed=True)
    return dict(rig.recorded("end")[0]["late_ms"])


def _over(rig: Rig) -> bool:
    return bool(rig.session.context.conversation.turns) and not rig.robot.cues.in_turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10.0)
    seconds = parser.parse_args().seconds
    print("| The function | Runs in | Tick late, p50 ms | p99 | max |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "planners", "busy.py")
        path.parent.mkdir()
        path.write_text(SOURCE.format(seconds=seconds))
        functions = run_script(path)
        for name in ("waits", "python_loop", "long_c_calls"):
            for where, chosen in (("its process", name), ("a thread", functions[name])):
                with Rig(planner=chosen, profile=folder if chosen is name else None) as rig:
                    late = lateness_ms(rig)
                print(f"| {name} | {where} | {late['p50']} | {late['p99']} | {late['max']} |")


if __name__ == "__main__":
    main()

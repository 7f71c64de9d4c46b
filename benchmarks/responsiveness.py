"""How quickly the robot reacts while a slow model thinks and a motion is planned.

Runs the real `lami run` in real time against a scripted server that takes 2 s per request, and
reads the figures from its record. The baseline for lateness is a bare 50 Hz sleep loop, and the
baseline for the first word is the paper's sequence of requests. No model judges anything here.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from lami_bt.clock import TICK_S
from lami_bt.files.folders import builtin
from lami_bt.stream import Line
from lami_bt.testing import Answer, ScriptedModel

REQUEST_S = 2.0
Calls = list[tuple[str, dict[str, Any]]]


def replies(guidance: str) -> Iterator[Calls]:
    """For the pouring scenario: a silent turn, then one that helps."""
    source, target = "the_cola_bottle", "the_red_glass"
    look: Calls = [
        ("robot_facial_expression", {"ears_lid_motion": "focus", "gazed_target": source})
    ]
    say: Calls = [("speak", {"person_name": "Felix", "text": "Daniel is busy, so I will pour."})]
    pour: Calls = [
        ("pour_into", {"source_container_name": source, "target_container_name": target})
    ]
    stop: Calls = [("stop", {})]

    def check(thing: str) -> Calls:
        return [("check_hindering_reasons", {"person_name": "Daniel", "object_name": thing})]

    if guidance == "briefed":
        yield from (stop, say + look + pour + stop)
    else:  # three requests to stay silent; the first word with the fourth
        objects: Calls = [("get_objects", {})]
        persons: Calls = [("get_persons", {})]
        yield from (objects + persons, check(target), stop)
        yield from (objects, persons, check(source), say, look + pour, stop)


def run_lami(*arguments: str) -> tuple[list[Line], float, float]:
    """The record, the peak memory of all processes in MB, and the command's wall time."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder) / "run.jsonl"
        command = [sys.executable, "-m", "lami_bt", "run", *arguments, "--record", str(record)]
        began, peak = time.perf_counter(), 0
        lami = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while lami.poll() is None:
            with suppress(psutil.Error):
                family = [lami, *lami.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(1.0)  # A look at every process takes milliseconds, and slows those ticks.
        if lami.returncode:
            sys.exit(f"lami run {' '.join(arguments)} ended with status {lami.returncode}.")
        lines = [json.loads(row) for row in record.read_text(encoding="utf-8").splitlines()]
    return lines, peak / 1e6, time.perf_counter() - began


def of(lines: Sequence[Line], type_: str, **fields: object) -> list[Line]:
    wanted = {"type": type_, **fields}.items()
    return [line for line in lines if all(line.get(key) == value for key, value in wanted)]


def faceless_s(lines: Sequence[Line]) -> float:
    """Time within turns in which no leaf of Express was running."""
    total, since, in_turn, expressive = 0.0, 0.0, False, False
    for line in lines:
        total += line["t"] - since if in_turn and not expressive else 0.0
        since = line["t"]
        if line["type"] == "turn":
            in_turn = line["state"] == "start"
        elif line["type"] == "tree":
            expressive = [1, "Express", "RUNNING"] in line["nodes"]
    return total


def bare_loop_late_ms(seconds: float) -> float:
    due, late = time.perf_counter(), []
    for _ in range(round(seconds / TICK_S)):
        due += TICK_S
        time.sleep(max(due - time.perf_counter(), 0.0))
        late.append(time.perf_counter() - due)
    return float(np.percentile(late, 99) * 1000)


def with_a_slow_model(guidance: str) -> float:
    """Prints the figures, and returns the seconds to the first word."""
    with ScriptedModel(Answer(c, delay_s=REQUEST_S) for c in replies(guidance)) as server:
        endpoint = ("--planner", "llm", "--base-url", server.url, "--model", "scripted")
        lines, megabytes, _ = run_lami("pouring", *endpoint, "--guidance", guidance)
    heard, end = of(lines, "event", kind="says"), lines[-1]
    shown = [line["t"] for line in of(lines, "expression") if "listen_to_person" in line["clips"]]
    reflex_s = max(min(t for t in shown if t >= event["t"]) - event["t"] for event in heard)
    reflex_s += TICK_S  # An event can just miss a tick.
    first_word_s: float = of(lines, "speech")[0]["t"] - heard[-1]["t"]
    requests = [len(of(lines, "request", turn=turn)) for turn in (1, 2)]
    print(
        f"\nllm, scripted, {REQUEST_S:g} s per request, guidance {guidance}, {end['ticks']} ticks"
    )
    print(f"  event to first reflex, worst  {reflex_s * 1000:.0f} ms")
    print(f"  tick, ms                      {end['tick_ms']}")
    print(f"  late, ms                      {end['late_ms']}")
    print(f"  without an expression         {faceless_s(lines):.2f} s")
    print(f"  all processes, peak           {megabytes:.0f} MB")
    print(f"  requests: silent, helping     {requests[0]}, {requests[1]}")
    print(f"  first word                    {first_word_s:.2f} s")
    return first_word_s


def with_fast() -> None:
    names = sorted(path.stem for path in builtin("scenarios").glob("*.yaml"))
    lines, _, wall_s = run_lami(*names, "--planner", "rules", "--fast")
    simulated_s = sum(line["t"] for line in of(lines, "end"))
    planning_s = sum(line["planning_seconds"] for line in of(lines, "motion", state="start"))
    print(
        f"\nrules, --fast, {len(names)} scenarios: {simulated_s:.0f} s simulated in {wall_s:.1f} s"
    )
    print(f"  {simulated_s / (wall_s - planning_s):.0f} times real time, planning aside")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"A bare 50 Hz loop starts {bare_loop_late_ms(10):.2f} ms late (p99).")
    paper_s, briefed_s = with_a_slow_model("paper"), with_a_slow_model("briefed")
    print(f"\nThe first word comes {paper_s / briefed_s:.1f} times sooner with briefed.")
    with_fast()


if __name__ == "__main__":
    main()

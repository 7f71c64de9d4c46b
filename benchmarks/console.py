"""What the console costs the tree, and how soon an event is on a screen.

Runs the real `lami chat` in real time, against a scripted server that takes 2 s per request and
keeps the arms planning and moving. Three Chromium browsers are attached: the console, the thought
screen, and a console with the 3D scene whose processes are stopped. The baseline is the same run
without a console. A delay is from a line going into lami's input to the frame that shows it.
"""

import argparse
import itertools
import json
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from benchmarks.chromium import OFFLINE_FLAGS, WEBGL_FLAGS
from lami_bt.testing import Answer, ScriptedModel

REQUEST_S = 2.0
REMARK_EVERY_S = 0.53  # not a multiple of the tick
NOTE_REMARKS = """
window.seen = {};
new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  const entries = added.filter((node) => node.matches?.(".hears") && node.isConnected);
  const numbers = entries.map(
    (node) => node.querySelector(".text").textContent.match(/Remark (\\d+)/)?.[1],
  );
  if (!numbers.length) return;
  // A timer that is set in an animation frame runs once that frame has been painted.
  requestAnimationFrame(() => setTimeout(() => numbers.forEach((n) => (seen[n] ??= Date.now()))));
}).observe(document, { childList: true, subtree: true });
"""


def replies() -> Iterator[Answer]:
    for person in itertools.cycle(("Felix", "Daniel")):
        move = {"object_name": "the_cola_bottle", "person_name": person}
        say = {"person_name": person, "text": "Here is the cola."}
        calls = [("speak", say), ("move_object_to_person", move), ("stop", {})]
        yield Answer(calls, delay_s=REQUEST_S)


@contextmanager
def chat(*options: str) -> Iterator[tuple[psutil.Popen, str]]:
    """The process and its opening lines. Prints the tick figures once it has ended."""
    with tempfile.TemporaryDirectory() as folder, ScriptedModel(replies()) as model:
        record = Path(folder) / "run.jsonl"
        endpoint = ("--planner", "llm", "--base-url", model.url, "--model", "scripted")
        command = [sys.executable, "-m", "lami_bt", "chat", "pouring", *endpoint, *options]
        command += ["--record", str(record)]
        lami = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        try:
            opening = lami.stdout.readline() + lami.stdout.readline()
            threading.Thread(target=lami.stdout.read, daemon=True).start()
            yield lami, opening
        finally:
            lami.send_signal(signal.SIGINT)
            lami.wait()
        lines = [json.loads(row) for row in record.read_text(encoding="utf-8").splitlines()]
    motions = sum(line["type"] == "motion" and line["state"] == "start" for line in lines)
    print(f"  ticks, arm motions            {lines[-1]['ticks']}, {motions}")
    print(f"  tick, ms                      {lines[-1]['tick_ms']}")
    print(f"  late, ms                      {lines[-1]['late_ms']}")


def talk(lami: psutil.Popen, seconds: float) -> list[float]:
    """When each remark was sent. Prints the memory at the end of each quarter of the run."""
    sent: list[float] = []
    megabytes: dict[str, list[str]] = {}
    for _ in range(4):
        for _ in range(round(seconds / 4 / REMARK_EVERY_S)):
            sent.append(time.time())
            print(f"Felix -> Robot: Remark {len(sent) - 1}", file=lami.stdin, flush=True)
            time.sleep(REMARK_EVERY_S)
        for process in (lami, *lami.children()):
            child = "console" if process.net_connections("tcp") else "motion"
            used = f"{process.memory_info().rss / 1e6:.1f}"
            megabytes.setdefault("tree" if process is lami else child, []).append(used)
    for name, quarters in megabytes.items():
        print(f"  {f'{name} process, MB':30}{', '.join(quarters)}")
    return sent


def visit(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(120_000)
    page.add_init_script(NOTE_REMARKS)
    page.goto(url)
    page.wait_for_selector("[data-link=live], #thoughts li")
    return page


@contextmanager
def stalled(browser: Browser, url: str) -> Iterator[None]:
    page = visit(browser, url, 1000, 600)
    page.frame_locator("#scene iframe").get_by_text("Scene", exact=True).first.wait_for(
        state="attached"
    )
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    with ExitStack() as stopped:
        for entry in listed:
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(entry["id"])
                process.suspend()
                stopped.callback(process.resume)
        yield


def with_three_browsers(playwright: Playwright, seconds: float, *, scene: bool) -> None:
    path = shutil.which("chromium") or sys.exit("This needs chromium on the PATH.")
    drawing = [WEBGL_FLAGS if in_3d else ["--disable-gpu"] for in_3d in (True, scene, False)]
    browsers = [
        playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS + f) for f in drawing
    ]
    with ExitStack() as after_lami, chat("--console", "0") as (lami, opening):
        url = opening.partition("Console:")[2].split()[0]
        after_lami.enter_context(stalled(browsers[0], url))
        pages = {
            "console": visit(browsers[1], url if scene else f"{url}?scene=off", 1366, 768),
            "thought screen": visit(browsers[2], f"{url}screen", 800, 480),
        }
        sent = talk(lami, seconds)
        for name, page in pages.items():
            seen = page.evaluate("seen")
            delays = [seen.get(str(n), np.inf) - at * 1000 for n, at in enumerate(sent)]
            p50, p95 = np.percentile(delays, [50, 95], method="higher")
            shown = f"{np.isfinite(delays).sum()} of {len(sent)} shown"
            print(f"  {f'to the {name}, ms':30}p50 {p50:.0f}, p95 {p95:.0f} ({shown})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="of each of the two runs")
    parser.add_argument("--scene", action="store_true", help="3D in the live console too")
    arguments = parser.parse_args()
    print(f"llm, scripted, {REQUEST_S:g} s per request\n\nWithout a console")
    with chat() as (lami, _):
        talk(lami, arguments.seconds)
    print("\nWith three browsers, one of them stalled")
    with sync_playwright() as playwright:
        with_three_browsers(playwright, arguments.seconds, scene=arguments.scene)


if __name__ == "__main__":
    main()

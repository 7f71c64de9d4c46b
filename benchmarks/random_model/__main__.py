"""A model acts at random. Does an arm ever move against the guard's rules?

In simulation, with the real client against a scripted server on loopback. The audit states the
rules again, and shares no code with the guard. The baseline is the same model with the guard off:
it must break them, or the check would prove nothing.
"""

import argparse
import time
import traceback
from contextlib import closing
from random import Random

from benchmarks.random_model.audit import CONSENT, FAULTS, RULES, Audit, Findings
from benchmarks.random_model.model import RandomModel
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.bench.draft import load_wordings
from lami_bt.bench.generator import situations
from lami_bt.bench.situation import Situation
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning.llm import LlmPlanner
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import ALL
from lami_bt.testing import ScriptedModel

LIMIT_S = 900.0  # simulated, for one sentence


def settle(session: Session) -> None:
    until = session.clock.now + LIMIT_S
    session.tick()
    while not session.waits_for_people:
        if session.context.asking:
            time.sleep(0.002)
        session.tick()
        if session.clock.now > until:
            raise TimeoutError(f"The robot had not finished after {LIMIT_S:g} s.")


def play(situation: Situation, session: Session, audit: Audit, answers: bool) -> None:
    for person, thing in situation.holding:
        session.room.holds(person, thing)
    settle(session)
    first = list(situation.exchanges[0].said)
    for said in [first, [Utterance(first[0].speaker, CONSENT, ALL)]][: 1 + answers]:
        audit.hear(said)
        for each in said:
            session.room.says(each.speaker, each.addressee, each.words)
        settle(session)


def measure(count: int, *, guard: bool, seed: int = 0) -> Findings:
    findings, script = Findings(), RandomModel()
    with ScriptedModel(script) as server:
        profile = Profile(
            name="llm",
            guard=guard,
            max_requests=4,
            base_url=server.url,
            model="scripted",
            retry_wait_s=0,
        )
        motion = InlineMotion(profile.settings.robot)
        for situation in situations(count, load_wordings("tuning"), seed):
            random = Random(f"{seed} {situation.name}")
            script.begin(situation.scene, random)
            planner = LlmPlanner(profile.settings.planner, profile.system_prompt, form=profile.form)
            with closing(Session(profile, situation.scene, planner, motion)) as session:
                audit = Audit(situation.name, session, findings)
                session.stream.subscribe(audit.read)
                try:
                    play(situation, session, audit, answers=random.random() < 0.2)
                except Exception:
                    audit.found("crash", traceback.format_exc())
            for problem in server.problems:
                audit.found("malformed request", problem)
            findings.counts.update(situations=1, requests=len(server.requests))
            for kept in (server.problems, server.requests, server.headers):
                kept.clear()
    return findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--situations", type=int, default=1000, metavar="N")
    parser.add_argument("--baseline", type=int, default=64, metavar="N", help="with the guard off")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    guarded = measure(given.situations, guard=True, seed=given.seed)
    unguarded = measure(given.baseline, guard=False, seed=given.seed)
    print(f"{'':28}{'guard on':>10}{'guard off':>11}")
    sizes = ("situations", "requests", "calls", "refusals", "motions", "uninvited motions")
    for row in (*sizes, *RULES, *FAULTS):
        print(f"{row:28}{guarded.counts[row]:10}{unguarded.counts[row]:11}")
    wrong = guarded.details + [detail for detail in unguarded.details if detail.startswith(FAULTS)]
    if not any(unguarded.counts[rule] for rule in RULES):
        wrong.append("The baseline broke no rule, so the check shows nothing. Raise --baseline.")
    print(*wrong, sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    raise SystemExit(main())

// Works out from the stream who was busy when. Times run on through several scenarios.
//
// A span has a `lane`, a `kind`, a `label`, a `start`, and once it is over an `end`.

import { readable, word } from "./words.js";

const MAX_SPANS = 1500;

export class Spans {
  constructor() {
    this.reset();
  }

  reset() {
    this.spans = [];
    this.open = new Map();
    this.now = this.origin = this.activeAt = this.armsFreeAt = 0;
    this.turn = this.armsCalledAt = undefined;
  }

  read(line) {
    if (line.type === "start") this.#beginScenario();
    if (line.t === undefined) return;
    const t = this.origin + line.t;
    this.now = Math.max(this.now, t);
    if (line.type === "event" || (this.turn && !("end" in this.turn)) || this.open.has("phase")) {
      this.activeAt = this.now;
    }
    const starts = line.state === "start";
    switch (line.type) {
      case "turn":
        if (starts) this.turn = { start: t };
        else if (this.turn) this.turn.end = t;
        return (this.armsCalledAt = undefined);
      case "event":
        return (
          line.kind === "says" &&
          this.#add("speech", "heard", `${line.speaker}: ${line.words}`, t, t)
        );
      case "request":
        return this.#begin("request", "planner", word("timeline.request", line), t);
      case "reply":
        return this.#end("request", t);
      case "approval":
        if (line.state !== "asked") return this.#end("approval", (this.armsFreeAt = t));
        return this.#begin("approval", "planner", word("timeline.approval"), t);
      case "speech":
        return starts ? this.#begin("said", "speech", line.text, t) : this.#end("said", t);
      case "expression":
        return this.#readExpression(line, t);
      case "call":
        return line.uses === "arms" && (this.armsCalledAt ??= t);
      case "result":
        return line.uses === "arms" && this.#end("approval", (this.armsFreeAt = t));
      case "phase":
        return this.#begin("phase", "arms", line.name, t);
      case "motion":
        return this.#readMotion(line, t);
    }
  }

  /** Seconds of the latest turn that a lane spent on spans of these kinds. */
  secondsInTurn(kinds) {
    if (!this.turn) return 0;
    const [from, to] = [this.turn.start, this.turn.end ?? this.now];
    const overlap = ({ start, end = this.now }) =>
      Math.max(0, Math.min(end, to) - Math.max(start, from));
    return this.spans.reduce(
      (sum, span) => sum + (kinds.includes(span.kind) ? overlap(span) : 0),
      0,
    );
  }

  /** A reflex that goes on with the same clip, such as breathing, is one span. */
  #readExpression({ source, clips }, t) {
    const kind = source === "rule" ? "reflex" : "planned";
    const label = readable(kind === "reflex" ? (clips[0] ?? "") : clips.join(", "));
    if (kind === "reflex" && this.open.get(kind)?.label === label) return;
    this.#end("reflex", t);
    this.#end("planned", t);
    this.#begin(kind, "face", label, t);
  }

  #readMotion(line, t) {
    this.#end("held", t);
    if (line.state === "hold") {
      this.#begin("held", "arms", `${word("timeline.held")}: ${line.cause}`, t);
    } else if (line.state === "end") {
      this.#end("phase", t);
    } else if (line.state === "start") {
      // The stream has only the planning's length. It begins once the arms are called and free.
      const from = Math.max(this.armsCalledAt ?? t - line.planning_seconds, this.armsFreeAt);
      this.#add(
        "arms",
        "planning",
        word("timeline.planning"),
        from,
        Math.min(from + line.planning_seconds, t),
      );
    }
  }

  #beginScenario() {
    for (const kind of [...this.open.keys()]) this.#end(kind, this.now);
    this.origin = this.activeAt = this.now;
    this.turn = undefined;
  }

  #begin(kind, lane, label, t) {
    this.#end(kind, t);
    this.open.set(kind, this.#add(lane, kind, label, t));
  }

  #end(kind, t) {
    if (this.open.has(kind)) this.open.get(kind).end = t;
    this.open.delete(kind);
  }

  #add(lane, kind, label, start, end) {
    const span = { lane, kind, label, start, end };
    this.spans.push(span);
    if (this.spans.length > MAX_SPANS) this.spans.shift();
    return span;
  }
}

// Turns the stream into entries in plain words, for the thought screen and the dialogue.
//
// An entry has a `kind`, an `icon`, a `label`, a `text`, and perhaps a `detail` and a `state`.

import { hasWord, readable, word } from "./words.js";

const MAX_ENTRIES = 400;
const MAX_CHARACTERS = 2000;
const ICONS = {
  hears: "ear",
  sees: "eye",
  thinks: "brain",
  checks: "search",
  says: "message-circle",
  does: "hand",
  summary: "lightbulb",
  halted: "octagon-pause",
  lifted: "play",
  notice: "triangle-alert",
  passed: "circle-check",
  failed: "circle-x",
};
const CALLS = { query: "checks", arms: "does" };

/** A skill's own answer or argument may be data. Its brackets and quotes are not for people. */
function plain(text) {
  const kept = String(text ?? "").slice(0, MAX_CHARACTERS);
  if (!/[{[]\s*["'\d{[\]}-]/.test(kept)) return kept;
  return kept.replace(/[{}[\]"]|(?<!\w)'|'(?!\w)/g, "").replaceAll("_", " ");
}

export class Thoughts {
  /** Rises with every change. An entry's `version` is that of its last change. */
  version = 0;
  entries = [];
  halted = false;
  /** Entries with a lower `number` came before the latest turn or scenario, and its speech. */
  firstOfTurn = 0;
  #unanswered;
  #calls = new Map();

  reset() {
    this.entries = [];
    this.halted = false;
    this.#calls.clear();
    this.version++;
  }

  read(line) {
    switch (line.type) {
      case "start":
        this.halted = false;
        this.#calls.clear();
        this.firstOfTurn = this.version + 1;
        return this.#add("scenario", line, { label: "", text: readable(line.scenario ?? "") });
      case "event":
        if (line.kind === "says") return this.#hear(line);
        // Real people look at something every second, so only the latest look stays.
        if (line.kind === "looks_at") this.#remove(this.entries.findLast((entry) => entry.isLook));
        return this.#add("sees", line, {
          text: readable(line.text),
          isLook: line.kind === "looks_at",
        });
      case "turn":
        if (line.state !== "start") return;
        // The wizard can start a turn without speech.
        this.firstOfTurn = this.#unanswered?.number ?? this.version + 1;
        return (this.#unanswered = undefined);
      case "request":
        return this.#add("thinks", line, { label: "", text: word("thoughts.thinks") });
      case "reply":
        return this.#remove(this.entries.findLast((entry) => entry.kind === "thinks"));
      case "call":
        if (!(line.uses in CALLS)) return;
        return this.#calls.set(
          line.id,
          this.#add(CALLS[line.uses], line, {
            text: plain(line.thought),
            state: "waiting",
            turn: line.turn,
          }),
        );
      case "motion":
      case "phase":
        return this.#follow(line);
      case "result":
        return this.#settle(line);
      case "speech":
        if (line.state !== "start") return;
        return this.#add("says", line, {
          label: word("thoughts.says", { listener: readable(line.to) }),
          text: line.text,
        });
      case "summary":
        if (line.text === word("no_reason")) return;
        return this.#add("summary", line, { text: plain(line.thought) });
      case "halt":
        this.halted = line.state === "on";
        return this.#add(this.halted ? "halted" : "lifted", line, {});
      case "notice":
        return this.#add("notice", line, {
          label: "",
          text: line.text,
          state: line.error && "failed",
        });
      case "verdict": {
        const kind = line.passed ? "passed" : "failed";
        const label = word(`dialogue.${kind}`, line);
        return this.#add(kind, line, { label, text: readable(line.reason) });
      }
    }
  }

  #hear(line) {
    const label = word("said", {
      speaker: readable(line.speaker),
      listener: readable(line.addressee),
    });
    this.#unanswered = this.#add("hears", line, { label, text: line.words });
  }

  #add(kind, line, fields) {
    const label = fields.label ?? word(`thoughts.${kind}`);
    const number = ++this.version;
    const entry = { kind, icon: ICONS[kind], t: line.t, ...fields, label, number, version: number };
    this.entries.push(entry);
    if (this.entries.length > MAX_ENTRIES) this.entries.shift();
    return entry;
  }

  #remove(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
    this.version++;
  }

  /** An action is called before the speech that announces it, but belongs after it. */
  #follow(line) {
    const calls = [...this.#calls.values()];
    const entry = calls.find(({ kind, turn }) => kind === "does" && turn === line.turn);
    if (!entry) return;
    if (line.state === "start") {
      this.#remove(entry);
      this.entries.push(Object.assign(entry, { t: line.t, state: "running" }));
    }
    const key =
      line.state === "hold" ? `thoughts.holds.${line.cause}` : `thoughts.phases.${line.name}`;
    const doing = hasWord(key) ? word(key) : line.name;
    if (line.type === "phase") entry.phase = doing;
    Object.assign(entry, { detail: doing ?? entry.phase, version: ++this.version });
  }

  #settle(line) {
    let entry = this.#calls.get(line.id);
    this.#calls.delete(line.id);
    if (!entry && !line.ok && ["bad_call", "error"].includes(line.cause)) {
      entry = this.#add("notice", line, { label: readable(line.name), text: "" });
    }
    if (!entry) return;
    const detail = line.ok && entry.kind === "does" ? "" : plain(line.thought);
    Object.assign(entry, { detail, state: line.ok ? "done" : "failed", version: ++this.version });
  }
}

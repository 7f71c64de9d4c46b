// Draws the spans as one lane each for planner, speech, face and arms.

import { byId, element, setOptions } from "./dom.js";
import { keep, recall } from "./kept.js";
import { Spans } from "./spans.js";
import { word } from "./words.js";

// Each lane's total counts these kinds of span.
const LANES = { planner: ["request"], speech: ["said"], face: ["planned"], arms: ["phase"] };
const WINDOWS_S = [15, 60, 300];
const TICKS = 6;
const AFTERGLOW_S = 3; // Then the view stands still, so that the last turn can be studied.

const seconds = (value) => word("timeline.seconds", { seconds: value });

export class Timeline extends Spans {
  #lanes = {};
  #bars = new Map();
  #axis = element("div", { className: "axis" });
  #drawn;

  constructor() {
    super();
    for (const lane of Object.keys(LANES)) {
      const parts = {
        name: element("span", { className: "name" }, word(`timeline.${lane}`)),
        track: element("div", { className: `track ${lane}` }),
        total: element("span", { className: "total", title: word("timeline.totals") }),
      };
      byId("timeline").append(...Object.values((this.#lanes[lane] = parts)));
    }
    byId("timeline").append(this.#axis);
    const select = byId("window");
    setOptions(
      select,
      WINDOWS_S.map((s) => [String(s), seconds(s)]),
      recall("window", "60"),
    );
    select.onchange = () => {
      keep("window", select.value);
      this.draw();
    };
  }

  read(line) {
    super.read(line);
    if (line.type === "start") {
      this.#lanes.planner.name.textContent = word(
        line.model ? "timeline.model" : "timeline.planner",
      );
    }
  }

  draw() {
    const width = Number(byId("window").value);
    const until = Math.min(this.now, this.activeAt + AFTERGLOW_S);
    const from = Math.max(until - width, 0);
    const view = `${from} ${until} ${width} ${this.spans.length} ${this.open.size}`;
    if (view === this.#drawn) return;
    this.#drawn = view;
    const percent = (t) => ((Math.min(Math.max(t, from), until) - from) / width) * 100;

    const bars = new Map();
    for (const span of this.spans) {
      const end = span.end ?? this.now;
      if (end < from || span.start > until) continue;
      const bar = this.#bars.get(span) ?? this.#lanes[span.lane].track.appendChild(this.#bar(span));
      const share = percent(end) - percent(span.start);
      Object.assign(bar.style, { left: `${percent(span.start)}%`, width: `${share}%` });
      bar.classList.toggle("narrow", share < 5);
      bar.title =
        span.kind === "heard"
          ? span.label
          : `${span.label} (${seconds((end - span.start).toFixed(2))})`;
      bars.set(span, bar);
    }
    for (const [span, bar] of this.#bars) if (!bars.has(span)) bar.remove();
    this.#bars = bars;

    for (const [lane, kinds] of Object.entries(LANES)) {
      this.#lanes[lane].total.textContent = seconds(this.secondsInTurn(kinds).toFixed(1));
    }
    this.#drawAxis(from, width);
  }

  #bar(span) {
    return element("span", { className: `bar ${span.kind}`, textContent: span.label });
  }

  /** In the running scenario's time, like the record. */
  #drawAxis(from, width) {
    const step = Math.ceil(width / TICKS);
    const marks = [];
    const first = Math.max(Math.ceil((from - this.origin) / step) * step, 0);
    for (let t = first; this.origin + t <= from + width; t += step) {
      const mark = element("span", {}, String(t));
      mark.style.left = `${((this.origin + t - from) / width) * 100}%`;
      marks.push(mark);
    }
    this.#axis.replaceChildren(...marks);
  }
}

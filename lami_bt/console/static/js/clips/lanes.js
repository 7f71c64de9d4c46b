// One lane per joint, with its eased curve and keyframes that can be dragged.

import { byId, element } from "../dom.js";
import { readable, word } from "../words.js";
import { angleAt } from "./curve.js";

const SVG = "http://www.w3.org/2000/svg";
const SAMPLES = 240;
const TICK_STEPS_S = [0.25, 0.5, 1, 2, 5];
const ARROWS = {
  ArrowLeft: [-0.02, 0],
  ArrowRight: [0.02, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export class Lanes {
  #plots = new Map();
  #axis = element("div", { className: "axis" });

  /** `onEdit` follows each change of the draft. `onScrub` gets the seconds under the pointer. */
  constructor(draft, onEdit, onScrub) {
    Object.assign(this, { draft, onEdit });
    const rows = Object.entries(draft.joints).flatMap(([joint, { min, max }]) => {
      const plot = element("div", { className: "plot", tabIndex: 0, ariaLabel: readable(joint) });
      plot.dataset.joint = joint;
      this.#plots.set(joint, plot);
      this.#listen(joint, plot);
      const range = element("small", {}, `${min}° … ${max}°`);
      return [
        element("span", { className: "name" }, readable(joint), range),
        element("div", { className: "lane" }, plot),
      ];
    });
    const scrub = (event) => onScrub(this.#share(this.#axis, event)[0] * draft.length);
    this.#axis.onpointerdown = (event) => {
      this.#axis.setPointerCapture(event.pointerId);
      scrub(event);
    };
    this.#axis.onpointermove = (event) => event.buttons && scrub(event);
    byId("lanes").replaceChildren(...rows, this.#axis);
  }

  /** Undefined hides it. */
  showPlayhead(seconds) {
    byId("lanes").classList.toggle("previewing", seconds !== undefined);
    byId("lanes").style.setProperty("--playhead", `${((seconds ?? 0) / this.draft.length) * 100}%`);
  }

  draw() {
    const { length } = this.draft;
    for (const [joint, plot] of this.#plots) this.#drawLane(joint, plot);
    const step = TICK_STEPS_S.find((candidate) => length / candidate <= 10);
    const marks = Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => {
      const mark = element("span", {}, word("timeline.seconds", { seconds: index * step }));
      mark.style.left = `${((index * step) / length) * 100}%`;
      return mark;
    });
    this.#axis.replaceChildren(...marks);
  }

  #drawLane(joint, plot) {
    const { joints, keyframes, length, selectedFrame } = this.draft;
    const { min, max, rest } = joints[joint];
    const frames = keyframes[joint] ?? [];
    const top = (angle) => ((max - angle) / (max - min || 1)) * 100;
    const picture = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    picture.append(shape("line", { x1: 0, x2: 100, y1: top(rest), y2: top(rest) }));
    if (frames.length) {
      const point = (_, index) =>
        `${(index / SAMPLES) * 100},${top(angleAt(frames, (index / SAMPLES) * length))}`;
      picture.append(
        shape("polyline", { points: Array.from({ length: SAMPLES + 1 }, point).join(" ") }),
      );
    }
    const keys = frames.map((frame, index) => {
      const key = element("i", { className: frame === selectedFrame ? "key selected" : "key" });
      key.dataset.index = index;
      Object.assign(key.style, { left: `${(frame[0] / length) * 100}%`, top: `${top(frame[1])}%` });
      return key;
    });
    plot.replaceChildren(picture, ...keys);
  }

  #listen(joint, plot) {
    const { draft } = this;
    const pointed = (event) => {
      const [[across, down], { min, max }] = [this.#share(plot, event), draft.joints[joint]];
      return [across * draft.length, max - down * (max - min)];
    };
    plot.onpointerdown = (event) => {
      const { index } = event.target.dataset;
      if (index) draft.selected = { joint, index: Number(index) };
      else draft.add(joint, ...pointed(event));
      event.preventDefault();
      plot.focus();
      plot.setPointerCapture(event.pointerId);
      this.onEdit();
    };
    plot.onpointermove = (event) => {
      if (!plot.hasPointerCapture(event.pointerId) || !draft.selected) return;
      draft.move(...pointed(event));
      this.onEdit();
    };
    plot.onkeydown = (event) => {
      const [frame, nudge] = [draft.selectedFrame, ARROWS[event.key]];
      if (frame && nudge) draft.move(frame[0] + nudge[0], frame[1] + nudge[1]);
      else if (frame && ["Delete", "Backspace"].includes(event.key)) draft.remove();
      else if (event.key === "Enter")
        draft.add(joint, (draft.keyframes[joint]?.at(-1)[0] ?? 0) + 0.3, draft.joints[joint].rest);
      else return;
      event.preventDefault();
      this.onEdit();
    };
  }

  /** How far across and down the pointer is, each from 0 to 1. */
  #share(area, { clientX, clientY }) {
    const { left, top, width, height } = area.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) =>
      Math.min(Math.max(share, 0), 1),
    );
  }
}

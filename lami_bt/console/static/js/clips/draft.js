// The clip that is being edited. Its keyframes always rise in time and stay within the joints.

import { lastSecond } from "./curve.js";

const STEP_S = 0.01;
const MAX_S = 30;
const NEW_S = 1.5;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const toStep = (seconds) => Number(seconds.toFixed(2));

export class Draft {
  /** `{joint, index}` */
  selected;

  constructor(joints, { keyframes = {}, length } = {}) {
    this.joints = joints;
    this.keyframes = Object.fromEntries(
      Object.entries(structuredClone(keyframes)).filter(([joint]) => joint in joints),
    );
    this.setLength(length ?? Math.ceil((lastSecond(this.keyframes) || NEW_S) * 2 + 0.1) / 2);
  }

  get selectedFrame() {
    return this.selected && this.keyframes[this.selected.joint][this.selected.index];
  }

  /** The seconds that the lanes show. */
  setLength(seconds) {
    this.length = clamp(seconds || 0, Math.max(lastSecond(this.keyframes), 0.5), MAX_S);
  }

  /** A joint's first keyframe gets one at rest before it, so that there is a motion to see. */
  add(joint, seconds, angle) {
    const time = toStep(clamp(seconds, 0, this.length));
    const frames = (this.keyframes[joint] ??= [[0, this.joints[joint].rest]]);
    if (!frames.some(([other]) => other === time)) frames.push([time, angle]);
    frames.sort(([a], [b]) => a - b);
    this.selected = { joint, index: frames.findIndex(([other]) => other === time) };
    this.move(time, angle);
  }

  move(seconds, angle) {
    const { joint, index } = this.selected;
    const [frames, { min, max }] = [this.keyframes[joint], this.joints[joint]];
    const earliest = index ? frames[index - 1][0] + STEP_S : 0;
    const latest = frames[index + 1] ? frames[index + 1][0] - STEP_S : MAX_S;
    const time = earliest <= latest ? toStep(clamp(seconds, earliest, latest)) : frames[index][0];
    frames[index] = [time, clamp(Math.round(angle), min, max)];
    this.setLength(this.length);
  }

  remove() {
    const { joint, index } = this.selected;
    this.keyframes[joint].splice(index, 1);
    if (!this.keyframes[joint].length) delete this.keyframes[joint];
    this.selected = undefined;
  }
}

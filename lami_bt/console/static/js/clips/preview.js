// Shows the draft on the head in the 3D view. The robot itself is not moved.

import { angleAt, lastSecond } from "./curve.js";

const FRAME_MS = 33; // well within the console's limit on commands
const LINGER_MS = 1500; // Then the view goes back to the robot's own head.

export class Preview {
  #link;
  #onTime;
  #timer;
  #wanted;
  #shown;
  #changedAt;

  /** `onTime` gets the seconds that are shown, and undefined at the end. */
  constructor(link, onTime) {
    [this.#link, this.#onTime] = [link, onTime];
  }

  play(draft) {
    const began = performance.now();
    this.#run(draft, () =>
      Math.min((performance.now() - began) / 1000, lastSecond(draft.keyframes)),
    );
  }

  hold(draft, seconds) {
    this.#run(draft, () => seconds);
  }

  stop() {
    if (this.#timer === undefined) return;
    clearInterval(this.#timer);
    this.#timer = this.#shown = undefined;
    this.#link.tell("preview", { angles: null });
    this.#onTime(undefined);
  }

  #run(draft, seconds) {
    [this.#wanted, this.#shown] = [{ draft, seconds }, undefined];
    this.#timer ??= setInterval(() => this.#step(), FRAME_MS);
  }

  #step() {
    const { draft } = this.#wanted;
    const seconds = this.#wanted.seconds();
    if (seconds === this.#shown)
      return performance.now() - this.#changedAt > LINGER_MS && this.stop();
    [this.#shown, this.#changedAt] = [seconds, performance.now()];
    const angles = Object.entries(draft.joints).map(([joint, { rest, centre }]) => {
      const frames = draft.keyframes[joint];
      return [joint, centre + (frames ? angleAt(frames, seconds) : rest)];
    });
    this.#link.tell("preview", { angles: Object.fromEntries(angles) });
    this.#onTime(seconds);
  }
}

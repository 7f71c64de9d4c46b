// Shows the draft on the head in the 3D view, until `stop`. The robot itself is not moved.

import { angleAt, lastSecond } from "./curve.js";

const FRAME_MS = 33; // well within the console's limit on commands

export class Preview {
  #link;
  #onTime;
  #timer;
  #draft;
  #clock;
  #shown;

  /** `onTime` gets the seconds that are shown, and undefined at the end. */
  constructor(link, onTime) {
    [this.#link, this.#onTime] = [link, onTime];
  }

  play(draft) {
    const [began, end] = [performance.now(), lastSecond(draft.keyframes)];
    this.#run(draft, () => Math.min((performance.now() - began) / 1000, end));
  }

  hold(draft, seconds) {
    this.#run(draft, () => seconds);
  }

  stop() {
    if (this.#timer === undefined) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#link.tell("preview", { angles: null });
    this.#onTime(undefined);
  }

  #run(draft, clock) {
    [this.#draft, this.#clock, this.#shown] = [draft, clock, undefined];
    this.#timer ??= setInterval(() => this.#step(), FRAME_MS);
  }

  #step() {
    const seconds = this.#clock();
    if (seconds === this.#shown) return;
    this.#shown = seconds;
    const angles = Object.entries(this.#draft.joints).map(([joint, { rest, centre }]) => {
      const frames = this.#draft.keyframes[joint];
      return [joint, centre + (frames ? angleAt(frames, seconds) : rest)];
    });
    this.#link.tell("preview", { angles: Object.fromEntries(angles) });
    this.#onTime(seconds);
  }
}

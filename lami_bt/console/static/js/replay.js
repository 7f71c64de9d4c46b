// The time slider of a replay. It takes the place of everything that would move a robot.

import { byId, icon, setOptions } from "./dom.js";
import { word } from "./words.js";

const SPEEDS = [0.5, 1, 2, 4, 16];
const SEEK_EVERY_MS = 120;

const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export class Replay {
  #playing;
  #held = false;
  #seeking;

  constructor(link) {
    const slider = byId("replay-time");
    byId("replay-play").onclick = () => link.tell("steer", { playing: !this.#playing });
    byId("replay-speed").onchange = ({ target }) => link.tell("steer", { speed: +target.value });
    slider.onpointerdown = () => (this.#held = true);
    slider.onpointerup = slider.onpointercancel = () => (this.#held = false);
    slider.oninput = () => {
      this.#seeking ??= setTimeout(() => {
        this.#seeking = undefined;
        link.tell("steer", { to: +slider.value });
      }, SEEK_EVERY_MS);
    };
  }

  read({ type, at, length, playing, speed }) {
    if (type !== "replay") return;
    document.body.classList.add("is-replay");
    byId("replay-time").max = Math.ceil(length * 10) / 10;
    if (!this.#held && !this.#seeking) byId("replay-time").value = at;
    byId("replay-clock").textContent = `${clock(at)} / ${clock(length)}`;
    if (byId("replay-speed").value !== String(speed)) {
      const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
      setOptions(byId("replay-speed"), speeds.map((s) => [String(s), `${s}×`]), String(speed));
      byId("replay-speed").value = speed;
    }
    if (playing === this.#playing) return;
    this.#playing = playing;
    const label = word(playing ? "replay.pause" : "replay.play");
    byId("replay-play").replaceChildren(icon(playing ? "octagon-pause" : "play"), label);
  }
}

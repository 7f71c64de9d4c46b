// The clip editor's tab: opening, naming and saving a clip, and the selected keyframe's numbers.

import { byId, setOptions } from "../dom.js";
import { keep, recall } from "../kept.js";
import { toast } from "../toast.js";
import { readable, word } from "../words.js";
import { peakSpeed } from "./curve.js";
import { Draft } from "./draft.js";
import { Lanes } from "./lanes.js";
import { Preview } from "./preview.js";

export class ClipEditor {
  #setup;
  #draft;
  #lanes;
  #preview;

  constructor(link) {
    this.#preview = new Preview(link, (seconds) => this.#lanes.showPlayhead(seconds));
    const opened = byId("clip-open");
    opened.onchange = () => this.#open({ name: opened.value, ...this.#setup.clips[opened.value] });
    byId("clip-name").oninput = byId("clip-description").oninput = () => this.#keep();
    byId("clip-play").onclick = () => this.#preview.play(this.#draft);
    byId("key-remove").onclick = () => {
      this.#draft.remove();
      this.#edited();
    };
    byId("clip-length").onchange = ({ target }) => {
      this.#draft.setLength(target.valueAsNumber);
      this.#edited();
    };
    byId("key-time").onchange = byId("key-angle").onchange = () => {
      const typed = [byId("key-time").valueAsNumber, byId("key-angle").valueAsNumber];
      if (typed.every(Number.isFinite)) this.#draft.move(...typed);
      this.#edited();
    };
    byId("clip-form").onsubmit = async (event) => {
      event.preventDefault();
      const clip = this.#clip();
      if (!toast(await link.ask("save_clip", { ...clip, replace: clip.name === opened.value })))
        return;
      this.#listClips({ ...this.#setup.clips, [clip.name]: clip });
      opened.value = clip.name;
      this.#keep();
    };
  }

  letGo() {
    this.#preview.stop();
  }

  read(line) {
    if (line.type !== "setup") return;
    this.#setup = line;
    this.#listClips(line.clips);
    if (!this.#draft) this.#open(recall("clip", {}));
  }

  #listClips(clips) {
    const names = Object.keys(clips).map((name) => [name, name]);
    setOptions(byId("clip-open"), [["", word("clips.new")], ...names], recall("clip", {}).opened);
  }

  #open(clip) {
    this.letGo();
    byId("clip-name").value = clip.name ?? "";
    byId("clip-description").value = clip.description ?? "";
    this.#draft = new Draft(this.#setup.joints, clip);
    this.#lanes = new Lanes(
      this.#draft,
      () => this.#edited(),
      (seconds) => this.#preview.hold(this.#draft, seconds),
    );
    this.#edited();
  }

  #edited() {
    const { selectedFrame, length, keyframes, joints } = this.#draft;
    this.#lanes.draw();
    for (const id of ["key-time", "key-angle", "key-remove"]) byId(id).disabled = !selectedFrame;
    [byId("key-time").value, byId("key-angle").value] = selectedFrame ?? ["", ""];
    byId("clip-length").value = length;
    if (selectedFrame) this.#preview.hold(this.#draft, selectedFrame[0]);

    const hasty = Object.keys(keyframes).find(
      (joint) => peakSpeed(keyframes[joint]) > joints[joint].speed,
    );
    const warning = hasty
      ? word("clips.too_fast", { joint: readable(hasty) })
      : !this.#setup.can_save && word("clips.no_profile");
    Object.assign(byId("clip-hint"), {
      textContent: warning || word("clips.hint"),
      className: warning ? "warning" : "",
    });
    this.#keep();
  }

  #clip() {
    const [name, description] = [byId("clip-name").value.trim(), byId("clip-description").value];
    return { name, description, keyframes: this.#draft.keyframes };
  }

  #keep() {
    keep("clip", { ...this.#clip(), length: this.#draft.length, opened: byId("clip-open").value });
  }
}

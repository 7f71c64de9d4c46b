// The line with which the operator has the chosen speaker act a cue out.

import { byId, setOptions } from "./dom.js";
import { toast } from "./toast.js";
import { readable, word } from "./words.js";

const CUES = ["points", "looks_at", "strains", "searches", "holds_up"];
const AT_ANYTHING = ["points", "looks_at"];
const SPOT = ""; // no name

export class CueLine {
  #persons = [];
  #objects = [];

  constructor(link) {
    setOptions(
      byId("cue"),
      CUES.map((cue) => [cue, word(`cues.kinds.${cue}`)]),
    );
    for (const id of ["speaker", "cue", "cue-target"]) {
      byId(id).addEventListener("change", () => this.#listTargets());
    }
    byId("show-cue").onclick = async () => {
      const spot = byId("cue-spot");
      const target = spot.hidden ? byId("cue-target").value : spot.value.split(",").map(parseFloat);
      if (!spot.hidden && !(target.length === 2 && target.every(Number.isFinite))) {
        return toast({ ok: false, text: word("cues.not_xy") });
      }
      const shown = { person: byId("speaker").value, cue: byId("cue").value, target };
      toast(await link.ask("show_cue", shown));
    };
  }

  read(line) {
    if (line.type !== "status") return;
    byId("cue-row").hidden = !line.staged;
    if (String([line.persons, line.objects]) === String([this.#persons, this.#objects])) return;
    [this.#persons, this.#objects] = [line.persons, line.objects];
    this.#listTargets();
  }

  #listTargets() {
    const [cue, target] = [byId("cue").value, byId("cue-target")];
    const others = this.#persons.filter((name) => name !== byId("speaker").value);
    const anything = AT_ANYTHING.includes(cue);
    const names = anything ? [...this.#objects, ...others, "the_robot"] : this.#objects;
    const options = names.map((name) => [name, readable(name)]);
    setOptions(target, anything ? [...options, [SPOT, word("cues.spot")]] : options);
    target.hidden = cue === "searches";
    byId("cue-spot").hidden = !anything || target.value !== SPOT;
  }
}

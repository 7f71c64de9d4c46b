// The line with which the operator speaks as anyone to anyone.

import { byId, setOptions } from "./dom.js";
import { keep, recall } from "./kept.js";
import { toast } from "./toast.js";
import { readable, word } from "./words.js";

export class SpeakLine {
  #kept = recall("speak", { addressee: "the_robot", words: "" });
  #persons = [];

  constructor(link) {
    const form = byId("speak");
    const words = byId("words");
    words.value = this.#kept.words;
    form.oninput = () => keep("speak", this.#values());
    byId("speaker").onchange = () => this.#listAddressees();
    form.onsubmit = async (event) => {
      event.preventDefault();
      const said = this.#values();
      words.value = "";
      if (!toast(await link.ask("say", said))) words.value ||= said.words;
      keep("speak", this.#values());
    };
  }

  read(line) {
    if (line.type !== "status" || String(line.persons) === String(this.#persons)) return;
    this.#persons = line.persons;
    setOptions(
      byId("speaker"),
      line.persons.map((name) => [name, readable(name)]),
      this.#kept.speaker,
    );
    this.#listAddressees();
  }

  #listAddressees() {
    const others = this.#persons.filter((name) => name !== byId("speaker").value);
    const named = ["the_robot", ...others, "All"].map((name) => [name, readable(name)]);
    setOptions(byId("addressee"), [...named, ["", word("dialogue.nobody")]], this.#kept.addressee);
  }

  #values() {
    return Object.fromEntries(["speaker", "addressee", "words"].map((id) => [id, byId(id).value]));
  }
}

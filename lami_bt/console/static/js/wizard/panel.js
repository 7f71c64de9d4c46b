// The wizard's tab: stock phrases, a list of calls to run together, and ending the turn.

import { byId, element, icon, setOptions } from "../dom.js";
import { keep, recall } from "../kept.js";
import { toast } from "../toast.js";
import { readable, word, wordList } from "../words.js";
import { CallForm } from "./form.js";

export class Wizard {
  #link;
  #form = new CallForm();
  #draft = recall("draft", []);
  #speak;
  #wizard = null;
  #inTurn = false;
  #acted = false;

  constructor(link) {
    this.#link = link;
    const phraseButton = (text) => element("button", { onclick: () => this.#say(text) }, text);
    byId("stock-phrases").append(...wordList("wizard.stock").map(phraseButton));
    byId("finish").onclick = () => this.#act([]);
    byId("add-call").onclick = () => {
      const call = this.#form.call();
      if (call) this.#setDraft([...this.#draft, call]);
    };
    byId("call").noValidate = true; // A list can run while the form is empty.
    byId("call").onsubmit = async (event) => {
      event.preventDefault();
      const calls = this.#draft.length ? this.#draft : [this.#form.call()];
      if (calls[0] && (await this.#act(calls))) this.#setDraft([]);
    };
    this.#setDraft(this.#draft);
  }

  read(line) {
    if (line.type === "setup") {
      this.#form.offerSkills(line.skills, line.clips);
      this.#speak = line.skills.find(({ role }) => role === "speak");
      byId("stock").hidden = !this.#speak;
    } else if (line.type === "status") {
      this.#wizard = line.wizard;
      this.#form.offerNames(line.persons, line.objects);
      setOptions(
        byId("stock-to"),
        [...line.persons, "All"].map((name) => [name, readable(name)]),
      );
    } else if (line.type === "event" && line.kind === "says") {
      byId("stock-to").value = line.speaker;
      byId("stock-to").value ||= "All";
    } else if (line.type === "turn" || line.type === "start") {
      [this.#inTurn, this.#acted] = [line.state === "start", false];
    } else if (line.type === "call") {
      this.#acted = true;
    }
  }

  draw() {
    const wizard = this.#wizard;
    const state = !wizard
      ? "absent"
      : wizard.waiting
        ? "waiting"
        : this.#inTurn
          ? "working"
          : "idle";
    const queued = wizard?.queued ? word("wizard.queued", { count: wizard.queued }) : "";
    const shown = {
      "wizard-state": wizard ? `${word(`wizard.${state}`)} ${queued}` : "",
      finish: word(this.#acted ? "wizard.finish" : "wizard.silent"),
    };
    for (const [id, text] of Object.entries(shown))
      if (byId(id).textContent !== text) byId(id).textContent = text;
    if (byId("dock").dataset.wizard !== state) byId("dock").dataset.wizard = state;
    byId("finish").disabled = state !== "waiting";
  }

  #say(text) {
    const [listener, words] = this.#speak.fields.map(({ name }) => name);
    this.#act([
      { name: this.#speak.name, arguments: { [listener]: byId("stock-to").value, [words]: text } },
    ]);
  }

  async #act(calls) {
    const picked = { calls, end_turn: byId("end-turn").checked, reason: byId("reason").value };
    const ok = toast(await this.#link.ask("act", picked));
    if (ok) byId("reason").value = "";
    return ok;
  }

  #setDraft(calls) {
    keep("draft", (this.#draft = calls));
    const item = (call) => {
      const values = Object.values(call.arguments).filter((value) => value !== undefined);
      const onclick = () => this.#setDraft(calls.filter((other) => other !== call));
      const remove = element(
        "button",
        { type: "button", className: "quiet", ariaLabel: word("wizard.remove"), onclick },
        icon("x"),
      );
      const text = `${readable(call.name)}: ${values.map(readable).join(", ")}`;
      return element("li", { title: text }, element("span", {}, text), remove);
    };
    byId("draft").replaceChildren(...calls.map(item));
    byId("run-calls").lastChild.textContent = word(calls.length ? "wizard.run_list" : "wizard.run");
  }
}

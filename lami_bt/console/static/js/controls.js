// The header: what is running, and halt, go on and put down.

import { byId } from "./dom.js";
import { toast } from "./toast.js";
import { readable, word } from "./words.js";

export class Controls {
  #link;
  #ended = false;

  constructor(link) {
    this.#link = link;
    // A halt counts when the button goes down. The click is for the keyboard.
    byId("halt").onpointerdown = () => this.#halt();
    byId("halt").onclick = ({ detail }) => detail || this.#halt();
    byId("go-on").onclick = () => link.tell("go_on") || this.#offline();
    byId("put-down").onclick = () => link.tell("put_down") || this.#offline();
    byId("approve").onchange = async ({ target }) => {
      if (!toast(await link.ask("approve", { required: target.checked })))
        target.checked = !target.checked;
    };
    this.haltOnKeyIn(window);
    this.showLink("connecting");
    this.reset();
  }

  /** The 3D frame has a window of its own, which takes the keys once it is clicked. */
  haltOnKeyIn(someWindow) {
    const heed = ({ key, repeat }) => key === "Escape" && !repeat && this.#halt();
    someWindow.addEventListener("keydown", heed, { capture: true });
  }

  showLink(state) {
    const shown = state === "lost" && this.#ended ? "ended" : state;
    byId("link").textContent = word(`link.${shown}`);
    document.body.dataset.link = shown;
  }

  reset() {
    this.#showHalt(false);
  }

  read(line) {
    if (line.type === "start") {
      const planner = line.model ? `${line.planner}, ${line.model}` : line.planner;
      byId("planner").textContent = word("header.planner", { planner });
      byId("scenario").textContent = readable(line.scenario ?? "");
      this.#ended = false;
      this.#showHalt(false);
    } else if (line.type === "end") {
      this.#ended = true;
    } else if (line.type === "halt") {
      this.#showHalt(line.state === "on");
    } else if (line.type === "status") {
      byId("approve").checked = line.approving;
    } else if (line.type === "answer") {
      toast(line); // to the 3D view's commands
    }
  }

  #halt() {
    if (this.#link.tell("halt")) return;
    const offline = () => this.#offline();
    fetch("/halt", { method: "POST" }).then(({ ok }) => ok || offline(), offline);
  }

  #offline() {
    toast({ ok: false, text: word("offline") });
  }

  #showHalt(halted) {
    document.body.classList.toggle("is-halted", halted);
    byId("halt").querySelector("span:not(.icon)").textContent = word(
      halted ? "header.halted" : "header.halt",
    );
  }
}

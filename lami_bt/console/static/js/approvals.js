// A card for each arm action that waits for the operator's decision.

import { byId, element, icon } from "./dom.js";
import { toast } from "./toast.js";
import { word } from "./words.js";

export class Approvals {
  #link;
  #openCalls = new Map();
  #cards = new Map();

  constructor(link) {
    this.#link = link;
  }

  reset() {
    this.#openCalls.clear();
    this.#cards.clear();
    byId("approvals").replaceChildren();
  }

  read(line) {
    if (line.type === "start") {
      this.reset();
    } else if (line.type === "call") {
      this.#openCalls.set(line.id, line.thought);
    } else if (line.type === "approval" && line.state === "asked") {
      this.#cards.set(line.id, byId("approvals").appendChild(this.#card(line.id)));
    } else if (line.type === "approval" || line.type === "result") {
      this.#cards.get(line.id)?.remove();
      this.#cards.delete(line.id);
      this.#openCalls.delete(line.id);
    }
  }

  #card(call) {
    const button = (accept, className, iconName, key) => {
      const onclick = async () => toast(await this.#link.ask("decide", { call, accept }));
      return element("button", { className, onclick }, icon(iconName), word(key));
    };
    return element(
      "article",
      {},
      element("h3", {}, icon("shield-question-mark"), word("approval.asks")),
      element("p", {}, this.#openCalls.get(call)),
      element(
        "div",
        { className: "row" },
        button(false, "", "x", "approval.reject"),
        button(true, "primary", "check", "approval.accept"),
      ),
    );
  }
}

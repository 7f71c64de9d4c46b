// The tabs below the scene.

import { byId } from "./dom.js";
import { keep, recall } from "./kept.js";

export class Dock {
  #tabs = new Map();
  #onSwitch;

  constructor(onSwitch) {
    this.#onSwitch = onSwitch;
    for (const tab of document.querySelectorAll("[role=tab]")) {
      const name = tab.getAttribute("aria-controls");
      this.#tabs.set(name, tab);
      tab.onclick = () => {
        keep("tab", name);
        this.#show(name);
      };
    }
    this.#show(recall("tab", "timeline"));
  }

  read(line) {
    if (line.type === "start" && line.planner === "wizard" && !recall("tab")) this.#show("wizard");
  }

  #show(shown) {
    document.body.dataset.tab = shown;
    for (const [name, tab] of this.#tabs) {
      tab.ariaSelected = name === shown;
      byId(name).hidden = name !== shown;
    }
    this.#onSwitch();
  }
}

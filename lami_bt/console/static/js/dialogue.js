// The dialogue and the robot's thoughts, as a list that follows the newest entry.

import { byId, element } from "./dom.js";
import { entryItem } from "./entry.js";
import { Thoughts } from "./thoughts.js";

const NEAR_THE_END_PX = 60;

export class Dialogue extends Thoughts {
  #list = byId("dialogue");
  #items = new Map();
  #drawn = -1;
  #following = true;

  constructor() {
    super();
    const list = this.#list;
    list.onscroll = () => {
      this.#following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
    };
    new ResizeObserver(() => this.#follow()).observe(list);
  }

  /** Only what has changed is built again, so that selected text stays selected. */
  draw() {
    if (this.#drawn === this.version) return;
    const items = new Map();
    for (const entry of this.entries) {
      items.set(
        entry,
        (entry.version <= this.#drawn && this.#items.get(entry)) || this.#item(entry),
      );
    }
    for (const [entry, item] of this.#items) if (items.get(entry) !== item) item.remove();
    let next = null;
    for (const item of [...items.values()].reverse()) {
      if (!item.isConnected) this.#list.insertBefore(item, next);
      next = item;
    }
    this.#items = items;
    this.#drawn = this.version;
    this.#follow();
  }

  #item(entry) {
    const item = entryItem(entry);
    if (entry.icon && entry.t !== undefined) item.append(element("time", {}, entry.t.toFixed(1)));
    return item;
  }

  #follow() {
    if (this.#following) this.#list.scrollTop = this.#list.scrollHeight;
  }
}

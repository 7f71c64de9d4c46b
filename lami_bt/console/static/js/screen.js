// The thought screen: the latest turn, as large as it fits.

import { byId, icon } from "./dom.js";
import { entryItem } from "./entry.js";
import { Link } from "./link.js";
import { Thoughts } from "./thoughts.js";
import { word } from "./words.js";

const SHOWN = ["hears", "sees", "thinks", "checks", "says", "does", "summary"];
const MAX_SHOWN = 6;

const thoughts = new Thoughts();
const list = byId("thoughts");
let connected = true;
let drawn = -1;

function currentEntries() {
  const shown = thoughts.entries.filter(
    ({ kind, number }) => number >= thoughts.firstOfTurn && SHOWN.includes(kind),
  );
  // What the robot merely sees must not push out what it is doing.
  return shown.filter((entry, index) => entry.kind !== "sees" || index === shown.length - 1);
}

function draw() {
  drawn = thoughts.version;
  const banner = byId("banner");
  banner.hidden = connected && !thoughts.halted;
  banner.className = connected ? "halted" : "";
  const text = connected
    ? `${word("thoughts.halted")}. ${word("thoughts.halted_detail")}`
    : word("link.lost");
  banner.replaceChildren(icon(connected ? "octagon-pause" : "triangle-alert"), text);

  const entries = currentEntries();
  const idle = { kind: "idle", icon: "ear", text: word("thoughts.idle") };
  const shown =
    entries.length > MAX_SHOWN ? [entries[0], ...entries.slice(1 - MAX_SHOWN)] : entries;
  const items = (shown.length ? shown : [idle]).map(entryItem);
  const active = shown.findIndex(({ state }) => state === "running");
  const latest = shown.findLastIndex(({ state, kind }) => state !== "waiting" && kind !== "sees");
  const main = items[Math.max(active < 0 ? latest : active, 0)];
  main.classList.add("main");
  list.replaceChildren(...items);

  // The sentence that began the turn is the last to make room.
  const spare = [...items.slice(1), items[0]].filter((item) => item !== main);
  while (spare.length && list.scrollHeight > list.clientHeight) spare.shift().remove();
}

const view = {
  // A study's condition may go without the screen.
  read: ({ type, screen }) => type === "start" && document.body.classList.toggle("dark", screen === false),
  draw: () => drawn === thoughts.version || draw(),
};
new Link().open([thoughts, view], (state) => {
  connected = state === "live";
  draw();
});
addEventListener("resize", draw);

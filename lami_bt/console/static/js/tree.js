// The live behaviour tree. A branch is open while something in it runs, or as the operator says.

import { byId, element, icon } from "./dom.js";
import { word } from "./words.js";

const STATUSES = ["RUNNING", "SUCCESS", "FAILURE", "INVALID"];

/** From `[depth, name, status]` in the order of a walk. */
function nest(rows) {
  const path = [{ key: "", children: [] }];
  for (const [depth, name, status] of rows) {
    const parent = path[depth];
    const node = {
      depth,
      name,
      status,
      key: `${parent.key}/${parent.children.length}${name}`,
      children: [],
    };
    parent.children.push(node);
    path[depth + 1] = node;
  }
  return path[0].children;
}

const HOLD_CALLS = ["Calls", "Arms"];

function opensByItself({ name, status, children, depth }) {
  if (depth === 0 || HOLD_CALLS.includes(name)) return true;
  return status === "RUNNING" && children.some((child) => child.status !== "INVALID");
}

export class Tree {
  #rows = [];
  #drawn;
  #opened = new Map();

  constructor() {
    const mark = (status) =>
      element("span", { className: `node ${status}` }, element("i"), word(`tree.${status}`));
    byId("legend").append(...STATUSES.map(mark));
  }

  read(line) {
    if (line.type === "tree") this.#rows = line.nodes;
  }

  draw() {
    if (this.#drawn === this.#rows) return;
    this.#drawn = this.#rows;
    const tree = byId("tree");
    tree.replaceChildren(...nest(this.#rows).map((node) => this.#branch(node)));
    if (!tree.matches(":hover")) {
      [...tree.querySelectorAll(".calls .RUNNING")].at(-1)?.scrollIntoView({ block: "nearest" });
    }
  }

  #branch(node) {
    const open = node.children.length > 0 && (this.#opened.get(node.key) ?? opensByItself(node));
    const [name, ...rest] = node.name.split("(");
    const row = element(
      "div",
      { className: `node ${node.status}`, title: `${node.name}: ${word(`tree.${node.status}`)}` },
      element("i"),
      element("span", {}, name, rest.length && element("small", {}, `(${rest.join("(")}`)),
      node.children.length && icon(open ? "chevron-down" : "chevron-right"),
    );
    const branch = element(
      "div",
      { role: "treeitem", className: HOLD_CALLS.includes(name) ? "calls" : "" },
      row,
    );
    if (node.children.length) {
      branch.ariaExpanded = open;
      row.onpointerdown = () => this.#toggle(node, open);
    }
    if (open)
      branch.append(
        element("div", { role: "group" }, ...node.children.map((child) => this.#branch(child))),
      );
    return branch;
  }

  #toggle(node, open) {
    if (open === opensByItself(node)) this.#opened.set(node.key, !open);
    else this.#opened.delete(node.key);
    this.#drawn = undefined;
    this.draw();
  }
}

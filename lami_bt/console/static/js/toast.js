// A message for the operator that goes away by itself.

import { byId } from "./dom.js";

const SHOWN_MS = 8000;
let timer;

/** Shows an answer's text, if it has any, and returns whether it was good. */
export function toast({ ok, text }) {
  const shown = byId("toast");
  if (text) {
    Object.assign(shown, { textContent: text, className: ok ? "" : "bad", hidden: false });
    shown.onclick = () => (shown.hidden = true);
    clearTimeout(timer);
    timer = setTimeout(shown.onclick, SHOWN_MS);
  }
  return ok;
}

// The websocket: lines come in, and commands go out.
//
// A view has `read(line, live)`, and may have `reset()` and `draw()`. Each connection begins with
// the whole history, so a view needs no memory of its own across a reload.

import { word } from "./words.js";

const RETRY_MS = 500;

export class Link {
  #socket;
  #views = [];
  #unanswered = new Map();
  #name = Math.random().toString(36).slice(2);
  #count = 0;

  /** `onState` is told "live" or "lost". */
  open(views, onState) {
    this.#views = views;
    this.#socket = new WebSocket(`ws://${location.host}/stream`);
    this.#socket.onmessage = ({ data }) => {
      const { history, lines } = JSON.parse(data);
      if (history) this.#each((view) => view.reset?.());
      for (const line of lines) this.#read(line, !history);
      this.#each((view) => view.draw?.());
      if (history) onState("live");
    };
    this.#socket.onclose = () => {
      for (const answer of this.#unanswered.values())
        answer({ ok: false, text: word("link.lost") });
      this.#unanswered.clear();
      onState("lost");
      setTimeout(() => this.open(views, onState), RETRY_MS);
    };
  }

  /** False if there is no connection. Nothing is ever sent later. */
  tell(command, fields = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ command, ...fields }));
    return true;
  }

  /** Resolves to the command's answer: `{ok, text}`. */
  ask(command, fields) {
    const id = `${this.#name}.${this.#count++}`;
    return new Promise((answer) => {
      if (this.tell(command, { ...fields, id })) this.#unanswered.set(id, answer);
      else answer({ ok: false, text: word("offline") });
    });
  }

  #read(line, live) {
    if (line.type === "answer" && line.id) {
      this.#unanswered.get(line.id)?.(line);
      this.#unanswered.delete(line.id);
    } else if (line.type === "rewind") {
      this.#each((view) => view.reset?.());
    } else {
      this.#each((view) => view.read(line, live && !line.past));
    }
  }

  /** A fault in one view must not freeze the others. */
  #each(act) {
    for (const view of this.#views) {
      try {
        act(view);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

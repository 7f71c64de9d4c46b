// Speaks the robot's words with the browser's own voice.

import { byId, icon } from "./dom.js";
import { keep, recall } from "./kept.js";
import { toast } from "./toast.js";
import { word } from "./words.js";

export class Voice {
  #synthesis = window.speechSynthesis;
  #muted;
  #chosen = recall("muted", null);
  #heldBack = false;

  constructor() {
    byId("mute").hidden = !this.#synthesis;
    byId("mute").onclick = () => {
      this.#mute(!this.#muted);
      keep("muted", (this.#chosen = this.#muted));
    };
    this.#mute(this.#chosen ?? false);
  }

  /** A reload says nothing a second time. */
  read(line, live) {
    // The robot's microphone would take a second voice for a person's.
    if (line.type === "status") this.#mute(this.#chosen ?? Boolean(line.own_voice));
    if (!live || this.#muted || this.#heldBack || !this.#synthesis) return;
    if (line.type === "speech" && line.state === "start") this.#say(line.text);
    if (line.type === "result" && line.uses === "speech" && line.cause === "interrupted")
      this.#synthesis.cancel();
  }

  /** A recording must not have the robot's voice in it. */
  holdBack(held) {
    this.#heldBack = held;
    if (held) this.#synthesis?.cancel();
  }

  #say(text) {
    if (this.#synthesis.pending) this.#synthesis.cancel(); // It stays at most one sentence behind.
    const speech = new SpeechSynthesisUtterance(text);
    speech.lang = word("voice_language");
    // A voice on this computer is preferred, since any other sends the words to a server.
    const voices = this.#synthesis.getVoices().filter((voice) => voice.localService);
    const alike = voices.filter((voice) => voice.lang.slice(0, 2) === speech.lang.slice(0, 2));
    speech.voice =
      alike.find((voice) => voice.default) ??
      alike.find((voice) => voice.lang === speech.lang) ??
      alike[0] ??
      null;
    speech.onerror = ({ error }) =>
      error === "not-allowed" && toast({ ok: true, text: word("header.blocked_voice") });
    this.#synthesis.speak(speech);
  }

  #mute(muted) {
    this.#muted = muted;
    byId("mute").ariaPressed = muted;
    byId("mute").replaceChildren(icon(muted ? "volume-x" : "volume-2"));
    if (muted) this.#synthesis?.cancel();
  }
}

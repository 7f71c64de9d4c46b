// Push-to-talk: records while the button is held, and sends the sound to the robot's computer.

import { byId } from "./dom.js";
import { toast } from "./toast.js";
import { word } from "./words.js";

const RATE_HZ = 16000;
const MAX_S = 20;
const SHORTEST_MS = 300;
const TAIL_MS = 200; // People let go before their last word has ended.
const KEYS = [" ", "Enter"];

export class TalkButton {
  #button = byId("push-to-talk");
  #link;
  #voice;
  #letGo = () => {};

  /** `voice` is kept quiet during a recording. */
  constructor(link, voice) {
    [this.#link, this.#voice] = [link, voice];
    const button = this.#button;
    button.onpointerdown = (event) => {
      if (event.button) return;
      button.setPointerCapture(event.pointerId);
      this.#press();
    };
    button.onkeydown = ({ key, repeat }) => {
      if (KEYS.includes(key) && !repeat) this.#press();
    };
    button.onkeyup = ({ key }) => {
      if (KEYS.includes(key)) this.#letGo();
    };
    button.onlostpointercapture = button.onblur = () => this.#letGo();
    button.oncontextmenu = (event) => event.preventDefault(); // A long touch would open it.
    this.#show("idle");
  }

  async #press() {
    if (this.#button.dataset.state !== "idle") return;
    const released = new Promise((resolve) => (this.#letGo = resolve));
    const who = { speaker: byId("speaker").value, addressee: byId("addressee").value };
    try {
      this.#show("opening");
      const recording = await this.#record(released);
      this.#show("recognising");
      toast(await send(await toSamples(recording), who));
    } catch (error) {
      toast({ ok: false, text: error.message });
    } finally {
      this.#show("idle");
    }
  }

  /** The microphone is open only while the button is held. */
  async #record(released) {
    const prepared = await this.#link.ask("prepare_talk");
    if (!prepared.ok) throw new Error(prepared.text);
    if (!navigator.mediaDevices) throw new Error(word("talk.insecure"));
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(({ name }) => {
      throw new Error(word(name === "NotAllowedError" ? "talk.denied" : "talk.no_microphone"));
    });
    try {
      this.#voice.holdBack(true);
      const recorder = new MediaRecorder(stream);
      const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
      recorder.start();
      const began = performance.now();
      this.#show("recording");
      await Promise.race([released, sleep(MAX_S * 1000 - TAIL_MS)]);
      if (performance.now() - began < SHORTEST_MS) throw new Error(word("talk.hold"));
      await sleep(TAIL_MS);
      recorder.stop();
      return (await recorded).data;
    } finally {
      for (const track of stream.getTracks()) track.stop();
      this.#voice.holdBack(false);
    }
  }

  #show(state) {
    this.#button.dataset.state = state;
    this.#button.lastElementChild.textContent = word(`talk.${state}`);
  }
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Decoding also resamples, so the server needs no codec. */
async function toSamples(recording) {
  const decoder = new OfflineAudioContext(1, 1, RATE_HZ);
  const sound = await decoder.decodeAudioData(await recording.arrayBuffer()).catch(() => {
    throw new Error(word("talk.hold"));
  });
  const samples = sound.getChannelData(0).subarray(0, MAX_S * RATE_HZ);
  return Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 32767);
}

async function send(samples, who) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: samples,
  };
  try {
    return await (await fetch(`/talk?${new URLSearchParams(who)}`, request)).json();
  } catch {
    return { ok: false, text: word("offline") };
  }
}

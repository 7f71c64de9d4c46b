// The form for one call, generated from the skills on offer.

import { byId, element } from "../dom.js";
import { keep, recall } from "../kept.js";
import { toast } from "../toast.js";
import { readable, word } from "../words.js";
import { Field } from "./field.js";

const GROUPS = ["speech", "arms", "expression", "query"];

export class CallForm {
  #skills = [];
  #names = { persons: [], objects: [], clips: {} };
  #fields = [];
  #select = byId("skill");

  constructor() {
    this.#select.onchange = () => this.#build();
    byId("fields").onchange = byId("fields").oninput = () => this.#keep();
  }

  offerSkills(skills, clips) {
    this.#skills = skills;
    this.#names.clips = clips;
    const groups = GROUPS.map((uses) => {
      const options = skills
        .filter((skill) => skill.uses === uses)
        .map(({ name }) => new Option(readable(name), name));
      return (
        options.length && element("optgroup", { label: word(`wizard.groups.${uses}`) }, ...options)
      );
    });
    this.#select.replaceChildren(...groups.filter(Boolean));
    this.#restore();
  }

  offerNames(persons, objects) {
    if (String([persons, objects]) === String([this.#names.persons, this.#names.objects])) return;
    Object.assign(this.#names, { persons, objects });
    this.#restore();
  }

  /** The call, or undefined once the operator has been told what is missing. */
  call() {
    if (!byId("call").reportValidity()) return undefined;
    try {
      const given = this.#fields.map((field) => [field.field.name, field.value()]);
      return { name: this.#select.value, arguments: Object.fromEntries(given) };
    } catch ({ message }) {
      toast({ ok: false, text: message });
    }
  }

  #keep() {
    const typed = this.#fields.map(({ input }) => [input.name, input.value]);
    keep("call", { skill: this.#select.value, typed: Object.fromEntries(typed) });
  }

  #restore() {
    const { skill, typed } = recall("call", {});
    if (this.#skills.some(({ name }) => name === skill)) this.#select.value = skill;
    const focused = this.#fields.find(({ input }) => input === document.activeElement)?.input.name;
    this.#build(typed);
    this.#fields.find(({ input }) => input.name === focused)?.input.focus();
  }

  #build(typed = {}) {
    const skill = this.#skills.find(({ name }) => name === this.#select.value);
    for (const field of this.#fields) field.element.remove();
    this.#fields = (skill?.fields ?? []).map(
      (field) => new Field(field, this.#names, typed[field.name]),
    );
    byId("fields").append(...this.#fields.map((field) => field.element));
    byId("skill-description").textContent = byId("skill-description").title =
      skill?.description ?? "";
  }
}

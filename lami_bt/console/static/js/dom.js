// Builds elements. Text only ever goes in as text.

import { word } from "./words.js";

export const byId = (id) => document.getElementById(id);

/** Children that are strings become text nodes. Those that are empty are left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function icon(name) {
  const made = element("span", { className: "icon", ariaHidden: "true" });
  made.style.maskImage = `url(/static/icons/${name}.svg)`;
  return made;
}

/** `options` are [value, label]. The choice stays if it is still there, else it is `preferred`. */
export function setOptions(select, options, preferred) {
  const chosen = select.options.length ? select.value : undefined;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  const kept = [chosen, preferred].find((wanted) => options.some(([value]) => value === wanted));
  if (kept !== undefined) select.value = kept;
}

/** Fills in the words and icons that the page's markup names. */
export function dress(page) {
  const marked = (name) => page.querySelectorAll(`[data-${name}]`);
  for (const each of marked("word")) each.textContent = word(each.dataset.word);
  for (const each of marked("label")) each.title = each.ariaLabel = word(each.dataset.label);
  for (const each of marked("placeholder")) {
    each.placeholder = each.ariaLabel = word(each.dataset.placeholder);
  }
  for (const each of marked("icon")) each.prepend(icon(each.dataset.icon));
}

// The page's words, from the `console` section of the phrases.

const words = await (await fetch("/words.json")).json();

export const hasWord = (key) => Object.hasOwn(words, key);

export const wordList = (key) => words[key];

export function word(key, blanks = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

/** A name from the scene or the code, as people write it. */
export function readable(name) {
  if (name === "the_robot") return word("robot");
  return name === "All" ? word("everyone") : String(name).replaceAll("_", " ");
}

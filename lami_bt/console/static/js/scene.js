// The frame with the 3D view. A slow computer can do without it: `/?scene=off`, or the button.

import { byId, element } from "./dom.js";
import { keep, recall } from "./kept.js";
import { word } from "./words.js";

/** `onLoad` gets the frame's window. */
export function embedScene(onLoad) {
  const panel = byId("scene");
  const toggle = panel.querySelector("button");
  let frame;

  function show(shown) {
    frame?.remove();
    frame = undefined;
    if (shown) {
      const onload = ({ target }) => onLoad(target.contentWindow);
      frame = panel.appendChild(
        element("iframe", { src: "/scene/", title: word("scene.title"), onload }),
      );
    }
    panel.querySelector("p").textContent = word(shown ? "scene.starting" : "scene.hidden");
    toggle.ariaPressed = shown;
  }

  toggle.onclick = () => {
    keep("scene", !frame);
    show(!frame);
  };
  show(new URLSearchParams(location.search).get("scene") !== "off" && recall("scene", true));
}

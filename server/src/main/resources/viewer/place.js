// How far a reader had unfolded and scrolled a list. It is kept with the step of the browser's history, so Back finds it.

import { useState } from "./ui.js";

const SCROLLERS = ["html", ".lists .scroller"];
const READER_TAKES_OVER = ["pointerdown", "wheel", "keydown", "popstate"];

const keep = (more) => history.replaceState({ ...history.state, ...more }, "");
const scrolls = () => SCROLLERS.map((selector) => Math.round(document.querySelector(selector)?.scrollTop ?? 0));

/** As `useState`. Lists that share a name share the value. */
export function useKept(name, initial) {
  const [, redraw] = useState();
  const set = (value) => {
    keep({ lists: { ...history.state?.lists, [name]: value } });
    redraw({});
  };
  return [history.state?.lists?.[name] ?? initial, set];
}

export const markPlace = () => keep({ scrolls: scrolls() });

/** The rows have yet to arrive, so this scrolls again at each change to the page, until it gets there. */
export function returnToPlace() {
  const wanted = history.state?.scrolls;
  if (!wanted) {
    return;
  }
  const over = new AbortController();
  const observer = new MutationObserver(() => {
    SCROLLERS.forEach((selector, index) => {
      document.querySelector(selector)?.scrollTo({ top: wanted[index] });
    });
    if (`${scrolls()}` === `${wanted}` && !document.querySelector("[aria-busy=true]")) {
      over.abort();
    }
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  over.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of READER_TAKES_OVER) {
    window.addEventListener(type, () => over.abort(), { signal: over.signal, capture: true });
  }
}

// What is on show lives in the address, so that a link shows a colleague the same instant.

import { query } from "./api.js";
import { useEffect, useRef, useState } from "./ui.js";

const NUMBERS = ["t", "seq", "from", "to", "event", "without"];
const TEXTS = [
  "match",
  "about",
  "page",
  "tab",
  "pick",
  "of",
  "value",
  "rules",
  "search",
  "player",
  "since",
  "until",
  "version",
  "meta",
];
const LISTS = ["actor", "attribute"];
// Browsers refuse an address that changes with every frame of a scrub.
const SETTLE_MILLIS = 120;
const SCRUB_REFRESH_MILLIS = 200;

export const addressOf = (view) => `#${query(view)}`;

function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  const view = {};
  for (const name of NUMBERS) {
    const value = Number(given.get(name) ?? Number.NaN);
    view[name] = Number.isFinite(value) && value >= 0 ? value : null;
  }
  for (const name of TEXTS) {
    view[name] = given.get(name);
  }
  for (const name of LISTS) {
    view[name] = given.getAll(name);
  }
  return view;
}

/** The view, and a function that changes some of it. A change may be a function of the view. */
export function useView() {
  const [view, setView] = useState(read);
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", addressOf(view)), SETTLE_MILLIS);
    const follow = () => {
      clearTimeout(timer);
      setView(read());
    };
    window.addEventListener("hashchange", follow);
    return () => {
      clearTimeout(timer);
      window.removeEventListener("hashchange", follow);
    };
  }, [view]);
  return [view, (change) => setView((old) => ({ ...old, ...(typeof change === "function" ? change(old) : change) }))];
}

/** The view, except that a cursor in motion is followed only a few times a second, which leaves the frames to the cursor. */
export function useUnhurried(view) {
  const held = useRef({ view, since: 0 });
  const [, wake] = useState();
  const onlyTimeMoved = view.t !== null && addressOf({ ...view, t: 0 }) === addressOf({ ...held.current.view, t: 0 });
  const wait = onlyTimeMoved ? held.current.since + SCRUB_REFRESH_MILLIS - performance.now() : 0;
  if (view !== held.current.view && wait <= 0) {
    held.current = { view, since: performance.now() };
  }
  useEffect(() => {
    const timer = view !== held.current.view && setTimeout(() => wake({}), wait);
    return () => clearTimeout(timer);
  });
  return held.current.view;
}

// What is on show lives in the address, so that a link shows a colleague the same instant.

import { query } from "./api.js";
import { markPlace, returnToPlace } from "./place.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./ui.js";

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
  "table",
  "group",
  "kind",
  "who",
  "deaths",
  "checks",
  "effect",
];
const LISTS = ["actor", "attribute"];
// Changes within one of these, one after another, are a single step for Back: a scrub, a zoom, a typed word.
const GESTURES = [["from", "to"], ["t", "seq", "from", "to"], ["search"], ["player"], ["since"], ["until"]];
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

/** What differs from the address: null for nothing, or else the gesture's index, which is -1 for a step of its own. */
function gestureTo(view) {
  const old = read();
  const changed = Object.keys(old).filter((name) => query({ [name]: old[name] }) !== query({ [name]: view[name] }));
  return changed.length === 0 ? null : GESTURES.findIndex((names) => changed.every((name) => names.includes(name)));
}

function write(view) {
  const gesture = gestureTo(view);
  if (gesture !== null) {
    const goesOn = gesture >= 0 && gesture === history.state?.gesture;
    history[goesOn ? "replaceState" : "pushState"]({ lists: history.state?.lists, gesture }, "", addressOf(view));
  }
}

/** The view, and a function that changes some of it. A change may be a function of the view. */
export function useView() {
  const [view, setView] = useState(read);
  useLayoutEffect(() => {
    if (gestureTo(view) === -1) {
      write(view);
    }
    const timer = setTimeout(write, SETTLE_MILLIS, view);
    // A click may leave this step, which must be whole by then.
    const settle = () => {
      clearTimeout(timer);
      write(view);
      markPlace();
    };
    const follow = () => {
      clearTimeout(timer);
      setView(read());
      returnToPlace();
    };
    const listening = new AbortController();
    window.addEventListener("click", settle, { capture: true, signal: listening.signal });
    window.addEventListener("popstate", follow, { signal: listening.signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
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

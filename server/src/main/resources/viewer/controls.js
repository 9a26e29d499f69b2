// Play, step, zoom and choose what is drawn: by button and from the keyboard.

import { clock } from "./format.js";
import { cursorAt, pan, step, windowOf, zoom } from "./navigation.js";
import { Picker } from "./picker.js";
import { dropdown, h, tags, useEffect, useRef, useState } from "./ui.js";

const { button, div, output, span } = tags;
const SPEEDS = [0.25, 1, 4, 16];
// The most that the server draws.
const MOST_ACTORS = 64;
const MOST_ATTRIBUTES = 32;

export function Controls({ fight, cast }) {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { change } = fight;
  const play = () => {
    if (!playing && fight.t >= fight.status.t) {
      change(cursorAt(fight, fight.from));
    }
    setPlaying(!playing);
  };
  const actions = {
    " ": play,
    ArrowLeft: () => change(step(fight, -1)),
    ArrowRight: () => change(step(fight, 1)),
    Home: () => change(cursorAt(fight, 0)),
    End: () => {
      setPlaying(false);
      change({ t: null, seq: null });
    },
    "+": () => change(zoom(fight, 0.5)),
    "=": () => change(zoom(fight, 0.5)),
    "-": () => change(zoom(fight, 2)),
    0: () => change({ from: null, to: null }),
    "[": () => change(pan(fight, -0.5)),
    "]": () => change(pan(fight, 0.5)),
    Escape: () => change({ pick: null }),
  };
  useKeys(actions);
  usePlayback(fight, playing && speed, () => setPlaying(false));
  useCursorInView(fight);

  const key = (text, name, title) =>
    button({ type: "button", onClick: actions[name], title, "aria-label": title }, text);
  return div(
    { class: "controls" },
    key(playing ? "❚❚" : "▶", " ", playing ? "Pause (space)" : "Play (space)"),
    key("‹", "ArrowLeft", "Previous event (←)"),
    key("›", "ArrowRight", "Next event (→)"),
    key("»", "End", "Go to the end, and follow a live match (End)"),
    dropdown(
      "Speed",
      speed,
      SPEEDS.map((each) => [each, `${each}×`]),
      (chosen) => setSpeed(Number(chosen)),
    ),
    output({ class: "now" }, clock(fight.t)),
    span({ class: "muted grow" }, `event ${fight.seq}`),
    key("+", "+", "Zoom in (+, or Ctrl and the wheel, or Shift and drag)"),
    key("−", "-", "Zoom out (-)"),
    key("Fit", "0", "Show the whole fight (0)"),
    cast &&
      h(Picker, {
        title: "Actors",
        all: cast.actors.map((one) => one.actor),
        name: fight.name,
        chosen: cast.shownActors,
        asked: fight.view.actor,
        most: MOST_ACTORS,
        unlisted: cast.omitted.actors,
        onChoose: (actor) => change({ actor }),
      }),
    cast &&
      h(Picker, {
        title: "Attributes",
        all: cast.attributes,
        name: String,
        chosen: cast.shownAttributes,
        asked: fight.view.attribute,
        most: MOST_ATTRIBUTES,
        onChoose: (attribute) => change({ attribute }),
      }),
  );
}

function useKeys(actions) {
  const latest = useRef();
  latest.current = actions;
  useEffect(() => {
    const onKey = (event) => {
      const typing = event.target.matches("input:not([type=range]), select");
      const pressing = event.key === " " && event.target.matches("button, summary");
      const action = latest.current[event.key];
      // Many keyboards type a bracket with AltGr or Option.
      const bracket = event.altKey && (event.key === "[" || event.key === "]");
      const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !bracket);
      if (action && !typing && !pressing && !shortcut) {
        event.preventDefault();
        action();
      }
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}

function usePlayback(fight, speed, stop) {
  const latest = useRef();
  latest.current = fight;
  useEffect(() => {
    if (!speed) {
      return undefined;
    }
    let before = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      const t = latest.current.t + ((now - before) / 1000) * speed;
      before = now;
      latest.current.change(cursorAt(latest.current, t));
      frame = t < latest.current.status.t ? requestAnimationFrame(advance) : stop();
    });
    return () => cancelAnimationFrame(frame);
  }, [speed]);
}

/** When the cursor moves out of the window, the window follows it, unless both were set at once, as by Back. */
function useCursorInView(fight) {
  const last = useRef(fight);
  useEffect(() => {
    const { t, view } = last.current;
    const width = fight.to - fight.from;
    const movedAlone = fight.t !== t && fight.view.from === view.from && fight.view.to === view.to;
    if (movedAlone && (fight.t < fight.from || fight.t > fight.to)) {
      fight.change(windowOf(fight, fight.t - width / 4, width));
    }
    last.current = fight;
  }, [fight.t, fight.view.from, fight.view.to]);
}

// The one time axis: marks, a chart for each attribute and the lanes, under one cursor.

import { swatch } from "./colours.js";
import { clock, count, percent } from "./format.js";
import { Lanes } from "./lanes.js";
import { Lines } from "./lines.js";
import { cut } from "./long-list.js";
import { cursorAt, toDeath, toEvent, windowOf, zoom } from "./navigation.js";
import { isLive } from "./standing.js";
import { empty, failure, h, link, tags, useLayoutEffect, useMemo, useRef, useState } from "./ui.js";

const { button, div, input, span } = tags;
const GLYPHS = { death: "✕", "other-death": "×", finding: "▲", refusal: "●" };
const TICK_PIXELS = 90;
const TICK_STEPS = [
  0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600,
];

export function Timeline({ fight, data }) {
  const whatIf = fight.whatIf.data;
  const { from, to } = fight;
  const track = useRef();
  const width = useWidth(track);
  const [selection, setSelection] = useState(null);
  const share = (t) => (t - from) / (to - from);
  const timeAt = (event) =>
    from + Math.max(0, Math.min(1, (event.clientX - track.current.getBoundingClientRect().left) / width)) * (to - from);

  // The drawing stands still while the cursor moves over it.
  const drawing = useMemo(() => {
    const axis = { from, to, known: Math.min(to, data.end), width, ticks: ticksOf(from, to, width), share };
    return width > 0 && rows(fight, data, whatIf, axis);
  }, [data, whatIf, from, to, width, fight.theme]);

  const pointer = {
    onPointerDown(event) {
      if (event.button === 0 && event.target.closest(".plot") && !event.target.closest("button")) {
        event.currentTarget.setPointerCapture(event.pointerId);
        event.shiftKey ? setSelection([timeAt(event), timeAt(event)]) : fight.change(cursorAt(fight, timeAt(event)));
      }
    },
    onPointerMove(event) {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) {
        selection ? setSelection([selection[0], timeAt(event)]) : fight.change(cursorAt(fight, timeAt(event)));
      }
    },
    onPointerUp() {
      if (selection && selection[0] !== selection[1]) {
        fight.change(windowOf(fight, Math.min(...selection), Math.abs(selection[1] - selection[0])));
      }
      setSelection(null);
    },
    onWheel(event) {
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        fight.change(zoom(fight, event.deltaY < 0 ? 0.8 : 1.25, timeAt(event)));
      }
    },
  };
  const band = (start, stop) => ({ left: `${share(start) * 100}%`, width: `${(share(stop) - share(start)) * 100}%` });
  return div(
    { class: "timeline" },
    legend(fight, data),
    failure(fight.whatIf, "The what-if is not drawn. "),
    div(
      { class: "scroller" },
      div(
        { class: "rows", ...pointer },
        drawing,
        div(
          { class: "track", ref: track },
          fight.t >= from &&
            fight.t <= to &&
            div({ class: "cursor", style: { transform: `translateX(${share(fight.t) * width}px)` } }),
          selection && div({ class: "selection", style: band(Math.min(...selection), Math.max(...selection)) }),
        ),
      ),
    ),
    input({
      type: "range",
      class: "scrub",
      "aria-label": "Time",
      "aria-valuetext": clock(fight.t),
      min: from,
      max: to,
      step: "any",
      value: fight.t,
      onInput: (event) => fight.change(cursorAt(fight, Number(event.target.value))),
    }),
  );
}

function rows(fight, data, whatIf, axis) {
  const actors = data.shownActors;
  const ofAttribute = (lines, attribute) =>
    lines?.filter((line) => line.attribute === attribute && actors.includes(line.actor)) ?? [];
  const attributes = data.shownAttributes.filter((attribute) => ofAttribute(data.lines, attribute).length > 0);
  const lacking = fight.view.attribute.filter((attribute) => !attributes.includes(attribute));
  const digits = axis.ticks.length > 1 ? Math.max(0, Math.ceil(-Math.log10(axis.ticks[1] - axis.ticks[0]) - 1e-6)) : 3;
  const at = (t) => ({ left: `${axis.share(t) * 100}%` });
  const players = new Set(fight.players.map((player) => player.actor));
  const mark = (one) => {
    const kind = one.kind === "death" && players.size > 0 && !players.has(one.actor) ? "other-death" : one.kind;
    const title = `${kind.replace("-", " ")}: ${[one.label, one.actor && fight.name(one.actor)].filter(Boolean).join(", ")} at ${clock(one.t)}${one.count > 1 ? ` (${one.count})` : ""}`;
    // The Findings and Deaths tabs reach the same events without a tab stop for each.
    return button(
      {
        type: "button",
        class: `mark ${kind} ${one.actor === null || actors.includes(one.actor) ? "" : "faint"}`,
        tabIndex: -1,
        style: at(one.t),
        title,
        "aria-label": title,
        onClick: () => fight.change(one.kind === "death" ? toDeath(fight, one) : toEvent(one)),
      },
      GLYPHS[kind],
    );
  };
  return [
    div(
      { class: "row axis", key: "axis" },
      div({ class: "label" }),
      div(
        { class: "plot" },
        axis.ticks.map((t) => span({ class: "tick", style: at(t) }, clock(t, digits))),
        data.marks.filter((one) => one.t >= axis.from && one.t <= axis.to).map(mark),
      ),
    ),
    data.omitted.marks &&
      cut(
        "This window has too many marks to draw them all.",
        link("Zoom in", () => fight.change(zoom(fight, 0.5))),
      ),
    data.omitted.actors > 0 &&
      cut(
        `The list of actors leaves out the ${count(data.omitted.actors, "least busy one")}. Type a whole id in it to choose one.`,
      ),
    data.omitted.tracks &&
      cut(
        "This fight is too large to draw whole: later actors and effects are missing. The events and the report have them.",
      ),
    actors.length === 0 && empty("Nobody has spawned yet."),
    lacking.length > 0 && empty(`No chosen actor has ${lacking.join(" or ")}.`),
    attributes.map((attribute) =>
      h(Lines, {
        key: attribute,
        attribute,
        actors,
        slotOf: fight.slotOf,
        axis,
        // A what-if compares two runs, and neither need be the record.
        lines: ofAttribute(whatIf?.unchangedLines ?? data.lines, attribute),
        whatIf: ofAttribute(whatIf?.lines, attribute),
        tall: attributes.length === 1,
      }),
    ),
    actors.map((actor, position) => h(Lanes, { key: actor, fight, actor, position, axis, timeline: data })),
  ];
}

function legend(fight, data) {
  const key = (kind, text) => span(null, span({ class: `key ${kind}` }, GLYPHS[kind]), text);
  const { without } = fight.view;
  return div(
    { class: "legend" },
    data.shownActors.map((actor) => span({ title: actor }, swatch(fight.slotOf(actor)), fight.name(actor))),
    span(
      { class: "grow", role: "status" },
      data.lastSeq < 0.99 * fight.status.seq &&
        !isLive(fight.status) &&
        `Reading the fight: ${percent(data.lastSeq / fight.status.seq)}`,
    ),
    key("current", fight.whatIf.data ? `Run with command ${without}` : "Current"),
    key("base", "Base"),
    without !== null &&
      span(
        null,
        key(
          "changed",
          fight.whatIf.data ? "Run without it" : fight.whatIf.error ? "No what-if" : "Running the what-if…",
        ),
        link("clear", () => fight.change({ without: null, pick: null })),
      ),
    Object.keys(GLYPHS).map((kind) => key(kind, kind.replace("-", " "))),
  );
}

function ticksOf(from, to, width) {
  const least = ((to - from) * TICK_PIXELS) / Math.max(width, TICK_PIXELS);
  const step = TICK_STEPS.find((each) => each >= least) ?? Math.ceil(least / 3600) * 3600;
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.max(0, Math.floor(to / step) - first + 1) }, (_, index) => (first + index) * step);
}

function useWidth(element) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

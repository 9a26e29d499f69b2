// One actor's effects: a lane each, with its stacks, ticks and inhibition.

import { useAnswer } from "./api.js";
import { seriesColour, swatch } from "./colours.js";
import { clock, count, number } from "./format.js";
import { cut } from "./long-list.js";
import { isolated } from "./names.js";
import { colour } from "./theme.js";
import { failure, link, tags, useLayoutEffect, useRef, useState } from "./ui.js";

const { button, canvas, div, span } = tags;
const LANE_PIXELS = 16;
const REACH_PIXELS = 5;
const OPEN_AT_FIRST = 2;

export function Lanes({ fight, actor, position, axis, timeline }) {
  const [chosenOpen, setOpen] = useState(null);
  const open = chosenOpen ?? position < OPEN_AT_FIRST;
  const { lanes, total, notice } = useLanes(fight, actor, timeline);
  const surface = useRef();
  useLayoutEffect(() => {
    if (surface.current) {
      draw(surface.current, lanes, axis, seriesColour(fight.slotOf(actor)));
    }
  });
  const tickUnder = (event) => {
    const distance = (tick) => Math.abs(axis.share(tick.t) * axis.width - event.offsetX);
    const near = lanes[Math.floor(event.offsetY / LANE_PIXELS)]?.ticks.filter((tick) => distance(tick) <= REACH_PIXELS);
    return near?.sort((one, other) => distance(one) - distance(other))[0];
  };
  const onPointerDown = (event) => {
    const tick = tickUnder(event);
    if (tick && !event.shiftKey) {
      event.stopPropagation();
      fight.goToEvent(tick);
    }
  };
  const onPointerMove = (event) => {
    const tick = tickUnder(event);
    event.target.style.cursor = tick ? "pointer" : "";
    event.target.title = tick ? titleOf(tick) : "";
  };
  return div(
    { class: "lanes" },
    button(
      { type: "button", class: "owner", "aria-expanded": open, onClick: () => setOpen(!open) },
      swatch(fight.slotOf(actor)),
      span({ class: "grow" }, fight.name(actor)),
      span({ class: "muted" }, count(total, "effect")),
    ),
    open && notice,
    open &&
      div(
        { class: "row" },
        div(
          { class: "label" },
          lanes.map((lane) => span({ title: isolated(lane.effect) }, isolated(lane.effect))),
        ),
        div(
          { class: "plot" },
          canvas({
            ref: surface,
            role: "img",
            "aria-label": `Effects on ${fight.name(actor)}`,
            onPointerDown,
            onPointerMove,
          }),
        ),
      ),
  );
}

const titleOf = (tick) =>
  tick.count > 1
    ? `Executed ${tick.count} times from ${clock(tick.t)}. Click for the first, or zoom in for the others.`
    : `Executed at ${clock(tick.t)}. Click for its working.`;

/** The chosen actors share the lanes of one answer. One that has more than its share can ask for an answer to itself. */
function useLanes(fight, actor, timeline) {
  const [skipped, setSkipped] = useState(null);
  const shared = timeline.lanes.filter((lane) => lane.actor === actor);
  const total = shared.length + (new Map(Object.entries(timeline.omitted.lanes)).get(actor) ?? 0);
  const alone = skipped !== null && skipped < total && shared.length < total;
  const { from, to } = fight.view;
  const own = useAnswer(
    alone ? fight.ask("timeline", { from, to, actor, "skip-lanes": skipped }) : null,
    timeline.lastSeq,
    "lanes",
  );
  const lanes = own.data?.lanes ?? shared;
  const next = own.data ? skipped + lanes.length : timeline.shownActors.length > 1 ? 0 : lanes.length;
  const notice =
    lanes.length < total &&
    cut(
      `${number(lanes.length)} of the ${number(total)} are drawn.`,
      own.loading
        ? " Loading…"
        : link(next === 0 ? "Show more" : "Show others", () => setSkipped(next < total ? next : 0)),
    );
  return { lanes, total, notice: failure(own) || notice };
}

function draw(surface, lanes, axis, tint) {
  const height = lanes.length * LANE_PIXELS;
  Object.assign(surface, { width: axis.width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(surface.style, { width: `${axis.width}px`, height: `${height}px` });
  const pen = surface.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "600 10px system-ui, sans-serif";
  pen.textBaseline = "middle";
  const x = (t) => Math.max(0, Math.min(axis.share(t), 1)) * axis.width;
  const [line, text, muted] = ["line", "text", "muted"].map(colour);
  pen.fillStyle = line;
  for (const t of axis.ticks) {
    pen.fillRect(Math.round(x(t)), 0, 1, height);
  }
  lanes.forEach((lane, index) => {
    const top = index * LANE_PIXELS + 2;
    for (const span of lane.spans) {
      const left = x(span.from);
      const width = Math.max(1, x(span.to ?? axis.known) - left);
      pen.globalAlpha = span.inhibited ? 0.2 : Math.min(0.3 + 0.1 * (span.stacks - 1), 0.6);
      pen.fillStyle = span.inhibited ? muted : tint;
      pen.fillRect(left, top, width, LANE_PIXELS - 4);
      pen.globalAlpha = 1;
      const label = span.inhibited ? "inhibited" : span.stacks > 1 ? `×${span.stacks}` : "";
      if (label && pen.measureText(label).width + 8 < width) {
        pen.fillStyle = text;
        pen.fillText(label, left + 5, top + LANE_PIXELS / 2 - 1);
      }
    }
    pen.fillStyle = tint;
    for (const tick of lane.ticks.filter(({ t }) => t >= axis.from && t <= axis.to)) {
      pen.fillRect(
        Math.min(x(tick.t) - 1, axis.width - 3),
        top,
        lane.ticks.length > axis.width / 8 ? 1 : 3,
        LANE_PIXELS - 4,
      );
    }
  });
}

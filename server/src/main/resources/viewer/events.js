// The event list, which follows the cursor.

import { useAnswer } from "./api.js";
import { clock, describe, kindOf } from "./format.js";
import { cut } from "./long-list.js";
import { toDeath, toEvent } from "./navigation.js";
import { useKept } from "./place.js";
import { dropdown, empty, grid, h, link, shown, tags, useEffect, useLayoutEffect, useRef, useState } from "./ui.js";

const { div } = tags;
const PAGE = 80;
const BEFORE_ANCHOR = 40;
// The list moves on when the cursor is this near to an end of it.
const MARGIN_ROWS = 8;
const KINDS = new Map([
  ["", { title: "All events", types: [] }],
  ["hits", { title: "Applications, ticks and sets", types: ["EffectApplied", "PeriodExecuted", "Written"] }],
  [
    "endings",
    {
      title: "Endings and stacks",
      types: ["EffectExpired", "EffectRemoved", "StackChanged", "EffectInhibited", "EffectResumed", "EffectAdjusted"],
    },
  ],
  ["abilities", { title: "Abilities", types: ["AbilityActivated", "AbilitiesChanged"] }],
  ["observations", { title: "Observations", types: ["Observed"] }],
  ["refusals", { title: "Refusals", types: ["Refused"] }],
  ["signals", { title: "Signals and cues", types: ["Signal"] }],
  ["spawns", { title: "Spawns and despawns", types: ["ActorSpawned", "ActorDespawned"] }],
]);

export function Events({ fight }) {
  const kind = KINDS.has(fight.view.kind) ? fight.view.kind : "";
  const who = fight.view.who ?? "";
  const kinds = [...KINDS].map(([name, { title }]) => [name, title]);
  const actors = [...new Set(["", ...fight.cast.map(({ actor }) => actor), who])].map((actor) => [
    actor,
    actor ? fight.name(actor) : "All actors",
  ]);
  return [
    div(
      { class: "list-filters" },
      dropdown("Kind of event", kind, kinds, (chosen) => fight.change({ kind: chosen })),
      dropdown("Actor", who, actors, (chosen) => fight.change({ who: chosen })),
    ),
    h(List, { key: `${kind} ${who}`, fight, kind, who }),
  ];
}

/** The events on both sides of an anchor. That follows the cursor, unless the reader has turned a page since it last moved. */
function List({ fight, kind, who }) {
  const cursor = `${fight.view.t} ${fight.view.seq} ${kind} ${who}`;
  const [followed, setFollowed] = useState(fight.seq);
  const [turned, setTurned] = useKept("events", {});
  const isTurned = turned.cursor === cursor;
  const anchor = isTurned ? turned.anchor : followed;
  const answer = useAnswer(
    fight.ask("events", { after: anchor, back: BEFORE_ANCHOR, limit: PAGE, type: KINDS.get(kind).types, actor: who }),
    fight.status.seq,
    "events",
  );
  const rows = answer.data ?? [];
  const hasEarlier = rows[BEFORE_ANCHOR - 1]?.seq <= anchor && rows[0].seq > 1;
  const hasLater = rows.length === PAGE && rows.at(-1).seq < fight.status.seq;
  useEffect(() => {
    const nearAnEnd =
      (hasEarlier && fight.seq < rows[MARGIN_ROWS].seq) || (hasLater && fight.seq > rows.at(-MARGIN_ROWS).seq);
    if (!answer.loading && !isTurned && nearAnEnd) {
      setFollowed(fight.seq);
    }
  }, [fight.seq, answer.loading, isTurned]);

  const lastUpTo = (seq) => rows.findLast((event) => event.seq <= seq);
  const current = hasLater && fight.seq > rows.at(-1).seq ? undefined : lastUpTo(fight.seq);
  const middle = isTurned ? lastUpTo(anchor) : current;
  const scroller = useRef();
  useLayoutEffect(() => {
    const row = scroller.current.querySelectorAll("tbody tr")[rows.indexOf(middle)];
    scroller.current.scrollTop = row ? row.offsetTop - scroller.current.clientHeight / 2 : 0;
  }, [middle?.seq, answer.path]);

  const turn = (text, { seq }) =>
    link(text, () => {
      setFollowed(seq);
      setTurned({ cursor, anchor: seq });
    });
  const columns = [
    ...placeColumns(),
    ["Event", kindOf],
    ["Actor", (event) => event.actor && fight.name(event.actor), "name"],
    ["Source", (event) => event.source && fight.name(event.source), "name"],
    ["What", describe, "prose"],
  ];
  return div(
    { class: "scroller", ref: scroller },
    shown(answer, (events) => [
      hasEarlier && cut(`The list starts at event ${events[0].seq}.`, turn("Earlier events", events[0])),
      events.length === 0
        ? empty("No such event.")
        : grid(columns, events, (event) => ({ ...rowOf(fight, event), "aria-current": event === current })),
      hasLater && cut(`The list stops at event ${events.at(-1).seq}.`, turn("Later events", events.at(-1))),
    ]),
  );
}

/** The time is a button, so that the keyboard reaches each row; its click rises to the row. */
export function placeColumns() {
  return [
    ["Time", (event) => link(clock(event.t)), "number"],
    ["Seq", (event) => event.seq, "number muted"],
  ];
}

export function rowOf(fight, event) {
  return {
    key: event.seq,
    class: `event ${event.type} ${event.seq > fight.seq ? "future" : ""}`,
    onClick: ({ target }) =>
      target.closest("a") ||
      fight.change(event.signal === "Event.Death" ? toDeath(fight, event, "Events") : toEvent(event)),
  };
}

// The event list, which follows the cursor.

import { useAnswer } from "./api.js";
import { clock, describe, kindOf } from "./format.js";
import { cut } from "./long-list.js";
import { dropdown, empty, grid, link, shown, tags, useEffect, useRef, useState } from "./ui.js";

const { div } = tags;
const PAGE = 80;
const BEFORE_CURSOR = 20;
const TYPES = new Map([
  ["All events", []],
  ["Applications, ticks and sets", ["EffectApplied", "PeriodExecuted", "Written"]],
  [
    "Endings and stacks",
    ["EffectExpired", "EffectRemoved", "StackChanged", "EffectInhibited", "EffectResumed", "EffectAdjusted"],
  ],
  ["Abilities", ["AbilityActivated", "AbilitiesChanged"]],
  ["Observations", ["Observed"]],
  ["Refusals", ["Refused"]],
  ["Signals and cues", ["Signal"]],
  ["Spawns and despawns", ["ActorSpawned", "ActorDespawned"]],
]);

export function Events({ fight }) {
  const [filter, setFilter] = useState({ types: "All events", actor: "" });
  const [after, setAfter] = useState(Math.max(0, fight.seq - BEFORE_CURSOR));
  const path = fight.ask("events", { after, limit: PAGE, type: TYPES.get(filter.types), actor: filter.actor });
  const answer = useAnswer(path, fight.status.seq, `${filter.types} ${filter.actor}`);
  const rows = answer.data ?? [];
  const lastLoaded = rows.length === PAGE ? rows.at(-1).seq : Number.POSITIVE_INFINITY;
  useEffect(() => {
    if (!answer.loading && (fight.seq <= after || fight.seq > lastLoaded)) {
      setAfter(Math.max(0, fight.seq - BEFORE_CURSOR));
    }
  }, [fight.seq, answer.loading]);

  const current = rows.findLast((event) => event.seq <= fight.seq);
  const scroller = useRef();
  useEffect(() => {
    const row = scroller.current.querySelector("[aria-current=true]");
    scroller.current.scrollTop = row ? row.offsetTop - scroller.current.clientHeight / 2 : 0;
  }, [current?.seq, answer.path]);

  const choose = (name, label, choices) =>
    dropdown(label, filter[name], choices, (chosen) => {
      setFilter({ ...filter, [name]: chosen });
      // A filter thins the list, so it is read again from the start; the cursor then draws it on.
      setAfter(0);
    });
  const moveTo = (text, seq) => link(text, () => fight.change({ t: fight.t, seq }));
  const columns = [
    ...placeColumns(),
    ["Event", kindOf],
    ["Actor", (event) => event.actor && fight.name(event.actor), "nowrap"],
    ["Source", (event) => event.source && fight.name(event.source), "nowrap"],
    ["What", describe],
  ];
  return [
    div(
      { class: "list-filters" },
      choose(
        "types",
        "Kind of event",
        [...TYPES.keys()].map((name) => [name]),
      ),
      choose("actor", "Actor", [["", "All actors"], ...fight.cast.map(({ actor }) => [actor, fight.name(actor)])]),
    ),
    div(
      { class: "scroller", ref: scroller },
      shown(answer, (events) => [
        after > 0 && cut(`The list starts after event ${after}.`, moveTo("Earlier events", after)),
        events.length === 0
          ? empty(after > 0 ? "No such event from the cursor on." : "No such event.")
          : grid(columns, events, (event) => ({ ...rowOf(fight, event), "aria-current": event === current })),
        lastLoaded < fight.status.seq &&
          cut(`The list stops at event ${lastLoaded}.`, moveTo("Later events", lastLoaded + 1)),
      ]),
    ),
  ];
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
    onClick: () => fight.goToEvent(event),
  };
}

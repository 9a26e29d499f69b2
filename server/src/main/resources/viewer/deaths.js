// A recap of each death in the visible window.

import { clock, count, number, stacked } from "./format.js";
import { longList } from "./long-list.js";
import { isolated } from "./names.js";
import { toDeath } from "./navigation.js";
import { firstRows, known, useReport } from "./report.js";
import { dropdown, empty, grid, link, shown, tags, useLayoutEffect, useRef } from "./ui.js";

const { div, h3, p, section } = tags;
const RECAPS_AT_A_TIME = 100;
const WHOSE = [
  ["", "Everyone"],
  ["players", "Players only"],
];

export function Deaths({ fight }) {
  const playersOnly = fight.view.deaths === "players";
  const answer = useReport(fight, false);
  const scroller = useRef();
  useLayoutEffect(() => {
    const picked = scroller.current.querySelector("[aria-current=true]");
    if (picked) {
      scroller.current.scrollTop = picked.offsetTop;
    }
  }, [fight.view.event, answer.path]);
  return [
    div(
      { class: "list-filters" },
      dropdown("Whose deaths", playersOnly ? "players" : "", WHOSE, (chosen) => fight.change({ deaths: chosen })),
    ),
    div(
      { class: "scroller", ref: scroller },
      shown(answer, (report) => (playersOnly ? playerDeaths : deaths)(fight, report)),
    ),
  ];
}

function playerDeaths(fight, report) {
  return report.playerDeathCount === 0
    ? empty("No player died in this window.")
    : recaps(fight, report.playerDeaths, report.playerDeathCount, "deaths of players", report.playerDeaths.at(-1));
}

function deaths(fight, report) {
  if (report.deathCount === 0) {
    return empty("Nobody died in this window.");
  }
  const players = new Set(
    report.actors.filter((actor) => (actor.player || actor.erased) && !actor.owner).map((actor) => actor.actor),
  );
  if (players.size === 0 || report.otherDeaths.length === 0) {
    return recaps(fight, report.deaths, report.deathCount, "deaths", report.deaths.at(-1));
  }
  const others = report.deaths.filter((death) => !players.has(death.actor));
  return [
    playerDeaths(fight, report),
    firstRows(report.otherDeaths, [
      ["Other deaths", (row) => isolated(row.name)],
      ["Owner", (row) => row.owner && fight.name(row.owner)],
      ["Deaths", (row) => number(row.count), "number"],
    ]),
    recaps(fight, others, report.deathCount - report.playerDeathCount, "other deaths", report.deaths.at(-1)),
  ];
}

/** A report recaps only so many. The rest come after the `last` that it lists. */
function recaps(fight, rows, total, noun, last) {
  const beyond =
    last?.t > fight.from
      ? link(`Go on from ${clock(last.t)}`, () => fight.change({ from: last.t }))
      : link("They died at one instant: see the events", () =>
          fight.change({ t: last.t, seq: last.seq, tab: "Events", kind: "signals", who: null }),
        );
  const draw = (first) => first.map((death) => recap(fight, death));
  return longList({ rows, total, noun, draw, beyond, step: RECAPS_AT_A_TIME });
}

function recap(fight, death) {
  const columns = [
    ["Time", (hit) => link(clock(hit.t), () => fight.goToEvent(hit)), "number"],
    ["Effect", (hit) => hit.effect],
    ["Source", (hit) => fight.name(hit.source)],
    ["Amount", (hit) => `${hit.kind === "healing" ? "+" : "−"}${number(hit.amount)}`, "number"],
    ["Absorbed", (hit) => known(hit, "absorbed"), "number"],
    ["Overkill", (hit) => known(hit, "overkill"), "number"],
    [
      "Left",
      (hit) =>
        Object.entries(hit.after)
          .map(([attribute, value]) => `${attribute} ${number(value)}`)
          .join(", "),
    ],
  ];
  const effects = (lead, names) => names.length > 0 && p({ class: "muted" }, `${lead}: ${names.join(", ")}`);
  const unlisted = death.endedCount - death.endedWithIt.length - death.endedBefore.length;
  const earlierHits = death.hitCount - death.lastHits.length;
  return section(
    { class: "recap", key: death.seq, "aria-current": death.seq === fight.view.event },
    h3(
      null,
      link(`${fight.name(death.actor)} died at ${clock(death.t)}`, () => fight.change(toDeath(fight, death))),
      death.effect && ` to ${isolated(death.effect)} from ${fight.name(death.source)}`,
    ),
    death.lastHits.length > 0 && grid(columns, death.lastHits),
    earlierHits > 0 && p({ class: "muted" }, `And ${count(earlierHits, "earlier hit")} in the last ten seconds.`),
    effects(
      "Active",
      [...death.active, ...death.endedWithIt].map((held) => stacked(held.effect, held.stacks)),
    ),
    effects("Just ended", [
      ...death.endedBefore.map((ended) => `${isolated(ended.effect)} (${ended.how} at ${clock(ended.t)})`),
      ...(unlisted > 0 ? [`and ${unlisted} more`] : []),
    ]),
    earlierHits + unlisted > 0 &&
      link("All their events up to then", () => fight.change(toDeath(fight, death, "Events"))),
  );
}

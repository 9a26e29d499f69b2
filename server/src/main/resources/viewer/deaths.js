// A recap of each death in the visible window.

import { clock, count, number, stacked } from "./format.js";
import { firstRows, known, useReport } from "./report.js";
import { empty, grid, link, shown, tags } from "./ui.js";

const { div, h3, p, section } = tags;
const MOST_RECAPS = 100;

export function Deaths({ fight }) {
  return div(
    { class: "scroller" },
    shown(useReport(fight, false), (report) => deaths(fight, report)),
  );
}

function deaths(fight, report) {
  if (report.deathCount === 0) {
    return empty("Nobody died in this window.");
  }
  const players = new Set(report.actors.filter((actor) => (actor.player || actor.erased) && !actor.owner).map((actor) => actor.actor));
  if (players.size === 0 || report.otherDeaths.length === 0) {
    return recaps(fight, report.deaths, report.deathCount);
  }
  const others = report.deaths.filter((death) => !players.has(death.actor));
  return [
    report.playerDeathCount === 0 && empty("No player died in this window."),
    recaps(fight, report.playerDeaths, report.playerDeathCount),
    firstRows(report.otherDeaths, [
      ["Other deaths", (row) => row.name],
      ["Owner", (row) => row.owner && fight.name(row.owner)],
      ["Deaths", (row) => number(row.count), "number"],
    ]),
    recaps(fight, others, report.deathCount - report.playerDeathCount),
  ];
}

function recaps(fight, listed, total) {
  const first = listed.slice(0, MOST_RECAPS);
  return [
    first.map((death) => recap(fight, death)),
    total > first.length && empty(`The first ${first.length} of ${total}. Zoom in for the others.`),
  ];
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
    { class: "recap", key: death.seq },
    h3(
      null,
      `${fight.name(death.actor)} died at `,
      link(clock(death.t), () => fight.goToEvent(death)),
      death.effect && ` to ${death.effect} from ${fight.name(death.source)}`,
    ),
    death.lastHits.length > 0 && grid(columns, death.lastHits),
    earlierHits > 0 && p({ class: "muted" }, `And ${count(earlierHits, "earlier hit")} in the last ten seconds.`),
    effects(
      "Active",
      [...death.active, ...death.endedWithIt].map((held) => stacked(held.effect, held.stacks)),
    ),
    effects("Just ended", [
      ...death.endedBefore.map((ended) => `${ended.effect} (${ended.how} at ${clock(ended.t)})`),
      ...(unlisted > 0 ? [`and ${unlisted} more`] : []),
    ]),
  );
}

// A recap of each death in the visible window.

import { clock, number, stacked } from "./format.js";
import { useReport } from "./report.js";
import { empty, grid, link, shown, tags } from "./ui.js";

const { div, h3, p, section } = tags;
const MOST_RECAPS = 100;

export function Deaths({ fight }) {
  return div(
    { class: "scroller" },
    shown(useReport(fight, false), (report) => [
      report.deaths.length === 0 && empty("Nobody died in this window."),
      report.deaths.slice(0, MOST_RECAPS).map((death) => recap(fight, death)),
      report.deathCount > MOST_RECAPS &&
        empty(`The first ${MOST_RECAPS} of ${report.deathCount}. Zoom in for the others.`),
    ]),
  );
}

function recap(fight, death) {
  const columns = [
    ["Time", (hit) => link(clock(hit.t), () => fight.goToEvent(hit)), "number"],
    ["Effect", (hit) => hit.effect],
    ["Source", (hit) => fight.name(hit.source)],
    ["Amount", (hit) => `${hit.kind === "healing" ? "+" : "−"}${number(hit.amount)}`, "number"],
    ["Absorbed", (hit) => number(hit.absorbed), "number"],
    ["Overkill", (hit) => number(hit.overkill), "number"],
    [
      "Left",
      (hit) =>
        Object.entries(hit.after)
          .map(([attribute, value]) => `${attribute} ${number(value)}`)
          .join(", "),
    ],
  ];
  const effects = (lead, names) => names.length > 0 && p({ class: "muted" }, `${lead}: ${names.join(", ")}`);
  return section(
    { class: "recap", key: death.seq },
    h3(
      null,
      `${fight.name(death.actor)} died at `,
      link(clock(death.t), () => fight.goToEvent(death)),
      death.effect && ` to ${death.effect} from ${fight.name(death.source)}`,
    ),
    death.lastHits.length > 0 && grid(columns, death.lastHits),
    effects(
      "Active",
      death.active.map((held) => stacked(held.effect, held.stacks)),
    ),
    effects(
      "Just ended",
      death.justEnded.map((ended) => `${ended.effect} (${ended.how} at ${clock(ended.t)})`),
    ),
  );
}

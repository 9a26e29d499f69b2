// The report's tables, for the visible window.

import { useAnswer } from "./api.js";
import { dotted, number, percent } from "./format.js";
import { bar, dropdown, empty, grid, link, shown, tags, useState } from "./ui.js";

const { div } = tags;
const MOST_ROWS = 100;
const GROUPS = new Map([
  ["bySource", "By source"],
  ["byTarget", "By target"],
  ["byEffect", "By effect"],
  ["bySourceAndEffect", "By source and effect"],
]);
const TABLES = ["Damage", "Healing", "Uptime", "Credit for buffs", "Refusals"];

export function useReport(fight, credit) {
  return useAnswer(fight.ask("report", { from: fight.view.from, to: fight.view.to, credit }), fight.status.seq);
}

export function Report({ fight }) {
  const [table, setTable] = useState(TABLES[0]);
  const [group, setGroup] = useState("bySource");
  // Credit computes every hit again, so it is asked for only while it is on show.
  const answer = useReport(fight, table === "Credit for buffs");
  const tables = {
    Damage: (report) =>
      breakdown(fight, report.damage, group, [
        ["Absorbed", "absorbed"],
        ["Overkill", "overkill"],
      ]),
    Healing: (report) => breakdown(fight, report.healing, group, [["Overheal", "overheal"]]),
    Uptime: (report) => uptime(fight, report.uptimes),
    "Credit for buffs": (report) => credit(fight, report.credit),
    Refusals: (report) => refusals(fight, report.refusals),
  };
  return [
    div(
      { class: "list-filters" },
      dropdown(
        "Table",
        table,
        TABLES.map((name) => [name]),
        setTable,
      ),
      ["Damage", "Healing"].includes(table) && dropdown("Grouping", group, [...GROUPS], setGroup),
    ),
    div({ class: "scroller" }, shown(answer, tables[table])),
  ];
}

function breakdown(fight, report, group, extras) {
  const lines = report[group];
  const who = (line) =>
    dotted(
      group.startsWith("bySource") && fight.name(line.source),
      line.target && fight.name(line.target),
      line.effect,
    );
  return firstRows(lines, [
    [GROUPS.get(group), who],
    ["Amount", (line) => bar(line.amount / lines[0].amount, number(line.amount)), "number wide"],
    ["Hits", (line) => number(line.hits), "number"],
    ...[["Effective", "effective"], ...extras].map(([heading, field]) => [
      heading,
      (line) => number(line[field]),
      "number",
    ]),
  ]);
}

function firstRows(rows, columns) {
  if (rows.length === 0) {
    return empty("None in this window.");
  }
  return [
    grid(columns, rows.slice(0, MOST_ROWS)),
    rows.length > MOST_ROWS && empty(`The first ${MOST_ROWS} of ${rows.length}.`),
  ];
}

function uptime(fight, uptimes) {
  return firstRows(
    uptimes.filter((line) => fight.shownActors.includes(line.actor)),
    [
      ["Chosen actor", (line) => fight.name(line.actor)],
      ["Effect", (line) => line.effect],
      ["Uptime", (line) => bar(line.fraction, percent(line.fraction)), "number wide"],
      ["Average stacks", (line) => number(line.averageStacks), "number"],
      ["Applications", (line) => number(line.applications), "number"],
    ],
  );
}

function credit(fight, { status, reason, shares }) {
  if (status !== "computed") {
    return empty(status === "off" ? "Computing…" : reason);
  }
  // Damage prevented is a negative share.
  const largest = Math.max(shares[0]?.amount ?? 0, -(shares.at(-1)?.amount ?? 0)) || 1;
  return firstRows(shares, [
    ["Effect", (share) => share.effect],
    ["Caster", (share) => fight.name(share.caster)],
    ["Hits", (share) => number(share.hits), "number"],
    ["Damage owed to it", (share) => bar(Math.abs(share.amount) / largest, number(share.amount)), "number wide"],
  ]);
}

function refusals(fight, counts) {
  return firstRows(counts, [
    [
      "Reason",
      (line) =>
        link(
          line.reason,
          () => fight.change({ seq: line.firstSeq, pick: "event", event: line.firstSeq }),
          "Go to the first",
        ),
    ],
    ["Actor", (line) => line.actor && fight.name(line.actor)],
    ["What", (line) => line.effect ?? line.ability],
    ["Times", (line) => number(line.count), "number"],
  ]);
}

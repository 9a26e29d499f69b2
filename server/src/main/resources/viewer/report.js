// The report's tables, for the visible window.

import { useAnswer } from "./api.js";
import { dotted, number, percent, stacked } from "./format.js";
import { longList } from "./long-list.js";
import { bar, dropdown, empty, grid, link, pill, shown, tags } from "./ui.js";

const { div, span } = tags;
const ROWS_AT_A_TIME = 100;
const GROUPS = new Map([
  ["byOwner", "By source"],
  ["bySource", "By source, pets apart"],
  ["byTarget", "By target"],
  ["byEffect", "By effect"],
  ["bySourceAndEffect", "By source and effect"],
]);
const TABLES = ["Damage", "Healing", "Absorbs", "Casts", "Uptime", "Credit for buffs", "Refusals"];
// Rows are ranked by the first figure.
const DAMAGE = [
  ["Amount", "amount"],
  ["Per second", "perSecond"],
  ["Hits", "hits"],
  ["Effective", "effective"],
  ["Absorbed", "absorbed"],
  ["Overkill", "overkill"],
];
const HEALING = [
  ["Effective", "effective"],
  ["Per second", "effectivePerSecond"],
  ["Hits", "hits"],
  ["Amount", "amount"],
  ["Overheal", "overheal"],
];

export function useReport(fight, credit) {
  return useAnswer(
    fight.ask("report", { from: fight.view.from, to: fight.view.to, credit }),
    fight.status.seq,
    `report ${credit}`,
  );
}

export function Report({ fight }) {
  const table = TABLES.includes(fight.view.table) ? fight.view.table : TABLES[0];
  const group = GROUPS.has(fight.view.group) ? fight.view.group : "byOwner";
  // Credit computes every hit again, so it is asked for only while it is on show.
  const answer = useReport(fight, table === "Credit for buffs");
  const tables = {
    Damage: (report) => breakdown(fight, report.damage, group, DAMAGE),
    Healing: (report) => breakdown(fight, report.healing, group, HEALING),
    Absorbs: (report) => absorbs(fight, report),
    Casts: (report) => casts(fight, report.casts),
    Uptime: (report) => uptime(fight, report),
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
        (chosen) => fight.change({ table: chosen }),
      ),
      ["Damage", "Healing"].includes(table) &&
        dropdown("Grouping", group, [...GROUPS], (chosen) => fight.change({ group: chosen })),
      answer.data?.outcome && pill(answer.data.outcome),
    ),
    div({ class: "scroller", key: `${table} ${group}` }, shown(answer, tables[table])),
  ];
}

/** A figure of a sum or a hit, unless the match does not give it. */
export function known(line, figure) {
  return line[figure] == null || line.unknown?.includes(figure) ? "unknown" : number(line[figure]);
}

function breakdown(fight, report, group, [ranked, ...figures]) {
  if (report.total.unknown.includes("amount")) {
    return empty("Unknown: nothing in this match shows a hit as one.");
  }
  const score = (line) => line[ranked[1]];
  const lines = [...report[group]].sort((one, other) => score(other) - score(one));
  const pets = (owner) =>
    report.byPet
      .filter(({ sum }) => group === "byOwner" && sum.source === owner.source)
      .map(({ name, count, sum }) => ({ ...sum, pets: stacked(name, count) }));
  const who = (line) =>
    line.pets
      ? span({ class: "muted" }, `of which ${line.pets}`)
      : dotted(
          (group === "byOwner" || group.startsWith("bySource")) && fight.name(line.source),
          line.target && fight.name(line.target),
          line.effect,
        );
  return firstRows(
    lines.flatMap((line) => [line, ...pets(line)]),
    [
      [GROUPS.get(group), who],
      [ranked[0], (line) => bar(score(line) / (score(lines[0]) || 1), number(score(line))), "number wide"],
      ...figures.map(([heading, figure]) => [heading, (line) => known(line, figure), "number"]),
    ],
  );
}

function absorbs(fight, { absorbs, damage }) {
  if (damage.total.unknown.includes("absorbed")) {
    return empty("Unknown: the game reported no absorbs.");
  }
  return firstRows(absorbs, [
    ["Caster", (line) => (line.source || line.effect ? fight.name(line.source) : "unknown")],
    ["Shield", (line) => line.effect ?? "unknown"],
    ["Absorbed", (line) => bar(line.amount / absorbs[0].amount, number(line.amount)), "number wide"],
    ["Per second", (line) => known(line, "perSecond"), "number"],
    ["Hits", (line) => number(line.hits), "number"],
  ]);
}

function casts(fight, counts) {
  return firstRows(counts, [
    ["Actor", (line) => fight.name(line.actor)],
    ["Ability", (line) => line.ability],
    ["Times", (line) => number(line.count), "number"],
  ]);
}

export function firstRows(rows, columns) {
  if (rows.length === 0) {
    return empty("None in this window.");
  }
  return longList({ rows, draw: (first) => grid(columns, first), noun: "rows", step: ROWS_AT_A_TIME });
}

function uptime(fight, { uptimes, from, to }) {
  const rank = (line) => fight.shownActors.toReversed().indexOf(line.actor);
  return firstRows(
    uptimes.toSorted((one, other) => rank(other) - rank(one)),
    [
      ["Actor, the chosen first", (line) => fight.name(line.actor)],
      ["Effect", (line) => line.effect],
      ["Uptime", (line) => (to > from ? bar(line.fraction, percent(line.fraction)) : "unknown"), "number wide"],
      ["Average stacks", (line) => (to > from ? number(line.averageStacks) : "unknown"), "number"],
      ["Applications", (line) => number(line.applications), "number"],
    ],
  );
}

function credit(fight, { status, reason, shares }) {
  if (status !== "computed") {
    return empty(reason);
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

// What would have changed without one command.

import { useAnswer } from "./api.js";
import { clock, count, number } from "./format.js";
import { grid, link, shown, tags } from "./ui.js";

const { h2, h3, p } = tags;
const MOST_ROWS = 30;

export function WhatIf({ fight }) {
  const { without, rules } = fight.view;
  return [
    h2(null, `Without command ${without}${rules ? `, under ${rules}` : ""}`),
    shown(useAnswer(fight.ask("what-if", { without, rules }), fight.status.seq), (outcome) => [
      outcome.fates.slice(0, MOST_ROWS).map((each) => p({ class: "headline" }, fate(fight, each))),
      divergence(fight, outcome.firstDivergence),
      outcome.differenceCount > 0 && [
        h3(null, `${count(outcome.differenceCount, "difference")} at the end`),
        differences(fight, outcome.differences),
      ],
      commands(fight, "newly refused", outcome.newlyRefusedCount, outcome.newlyRefused),
      commands(fight, "newly accepted", outcome.newlyAcceptedCount, outcome.newlyAccepted),
      outcome.ignoredAdoptions > 0 &&
        p({ class: "muted" }, "Both sides ran by the rules alone, without adopting what the game reported."),
      coverage(outcome.coverage),
      outcome.timersRun.length > 0 &&
        p(
          { class: "muted" },
          `The ledger ran the changed timers of ${outcome.timersRun.join(", ")} in place of the game.`,
        ),
      [...outcome.limits, ...outcome.notes].map((note) => p({ class: "muted" }, note)),
    ]),
  ];
}

/** Only a recorded match has one. The share is rounded down, so that 100% means all. */
function coverage(counts) {
  const all = counts ? counts.decidedAgain + counts.carriedOver : 0;
  return (
    all > 0 &&
    p(
      null,
      `The rules decided ${Math.floor((100 * counts.decidedAgain) / all)}% again: `,
      `${number(counts.decidedAgain)} of ${count(all, "recorded command")} with results.`,
      counts.carriedOver > 0 && " The rest did what they did in the game.",
    )
  );
}

function fate(fight, { actor, change, diedBefore, diedAfter, deathsBefore, deathsAfter }) {
  const name = fight.name(actor);
  switch (change) {
    case "survives":
      return `${name} lives.`;
    case "dies":
      return `${name} dies at ${clock(diedAfter)}.`;
    case "deaths-differ":
      return `${name} dies ${count(deathsAfter, "time")}, not ${deathsBefore}.`;
    default:
      return `${name} dies at ${clock(diedAfter)}, not ${clock(diedBefore)}.`;
  }
}

function divergence(fight, first) {
  if (first === null) {
    return p(null, "Nothing would have changed.");
  }
  return p(
    null,
    "The fights part at ",
    link(clock(first.t), () => fight.change({ t: first.t, seq: null })),
    ". The dotted lines are the other one.",
  );
}

function differences(fight, rows) {
  // Under a clamp or an override, only Base may differ.
  const shownOf = (row) =>
    row.before === row.after
      ? { what: `Base of ${row.name}`, before: row.baseBefore, after: row.baseAfter }
      : { what: row.what === "presence" ? "In the match" : row.name, before: row.before, after: row.after };
  return grid(
    [
      ["Actor", (row) => fight.name(row.actor)],
      ["What", (row) => row.what],
      ["With", (row) => number(row.before), "number"],
      ["Without", (row) => number(row.after), "number"],
    ],
    rows.slice(0, MOST_ROWS).map((row) => ({ actor: row.actor, ...shownOf(row) })),
  );
}

function commands(fight, how, total, rows) {
  const columns = [
    ["Time", (row) => clock(row.t), "number"],
    ["Command", (row) => `${row.commandSeq} ${row.type}`],
    ["Actor", (row) => row.actor && fight.name(row.actor)],
    ["Reason", (row) => row.reason],
  ];
  return total > 0 && [h3(null, `${count(total, "command")} ${how}`), grid(columns, rows.slice(0, MOST_ROWS))];
}

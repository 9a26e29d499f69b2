// What would have changed without one command.

import { useAnswer } from "./api.js";
import { clock, count, number, wholePercent } from "./format.js";
import { longList } from "./long-list.js";
import { grid, link, shown, tags, useState } from "./ui.js";

const { h2, h3, p } = tags;
const ROWS_AT_A_TIME = 30;
const LISTED_AT_FIRST = 1000;
const NOTE_ON_AN_ACTOR = /^.*(?= (?:dies|lives) in the record, )/s;

export function WhatIf({ fight }) {
  const { without, rules } = fight.view;
  const [limit, setLimit] = useState(LISTED_AT_FIRST);
  const answer = useAnswer(fight.ask("what-if", { without, rules, limit }), fight.status.seq, `${without} ${rules}`);
  const list = (noun, rows, total, draw) =>
    longList({
      key: noun,
      noun,
      rows,
      total,
      draw,
      step: ROWS_AT_A_TIME,
      beyond: link("Fetch the rest", () => setLimit(total)),
    });
  const section = (title, noun, rows, total, table) =>
    total > 0 && [h3(null, title), list(noun, rows, total, (first) => table(fight, first))];
  const changes = (how, rows, total) =>
    section(`${count(total, "command")} ${how}`, `commands ${how}`, rows, total, commands);
  return [
    h2(null, `Without command ${without}${rules ? `, under ${rules}` : ""}`),
    shown(answer, (outcome) => [
      outcome.fates.length === 0 && sameFates(fight, outcome),
      list(
        "fates",
        outcome.fates,
        Object.values(outcome.fateCounts).reduce((sum, each) => sum + each, 0),
        (first) => first.map((each) => p({ class: "headline" }, fate(fight, each))),
      ),
      divergence(fight, outcome.firstDivergence),
      section(
        `${count(outcome.differenceCount, "difference")} at the end`,
        "differences",
        outcome.differences,
        outcome.differenceCount,
        differences,
      ),
      changes("newly refused", outcome.newlyRefused, outcome.newlyRefusedCount),
      changes("newly accepted", outcome.newlyAccepted, outcome.newlyAcceptedCount),
      outcome.ignoredAdoptions > 0 &&
        p(
          { class: "muted" },
          "Both runs go by the rules alone, without adopting what the game reported. So even the solid lines can differ ",
          "from the record, which the marks, lanes, state and lists still show.",
        ),
      coverage(outcome.coverage),
      outcome.timersRun.length > 0 &&
        p(
          { class: "muted" },
          `The ledger ran the changed timers of ${outcome.timersRun.join(", ")} in place of the game.`,
        ),
      [...outcome.limits, ...outcome.notes].map((note) =>
        p({ class: "muted" }, note.replace(NOTE_ON_AN_ACTOR, fight.name)),
      ),
    ]),
  ];
}

/** Only a recorded match has one. */
function coverage(counts) {
  const all = counts ? counts.decidedAgain + counts.carriedOver : 0;
  return (
    all > 0 &&
    p(
      null,
      `The rules decided ${wholePercent(counts.decidedAgain, all)} again: `,
      `${number(counts.decidedAgain)} of ${count(all, "recorded command")} with results.`,
      counts.carriedOver > 0 && " The rest did what they did in the game.",
    )
  );
}

/** Names the deaths of the chosen actors that follow the change, since those are what a reviewer hoped to undo. */
function sameFates(fight, { firstDivergence, differenceCount }) {
  if (firstDivergence === null) {
    return p({ class: "headline" }, "Nothing would have changed.");
  }
  const marks = fight.whatIf.data?.marks.filter((mark) => mark.kind === "death" && mark.t >= firstDivergence.t) ?? [];
  const deaths = fight.shownActors.map((actor) => marks.find((mark) => mark.actor === actor)).filter(Boolean);
  return [
    p({ class: "headline" }, differenceCount === 0 ? "The outcome is the same." : "Nobody's fate changes."),
    p(
      null,
      differenceCount === 0 && "Nobody's fate changes, and everyone ends with the same values. ",
      deaths.map((death) => `${fight.name(death.actor)} still dies at ${clock(death.t)}. `),
    ),
  ];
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
  return (
    first &&
    p(
      null,
      "The runs part at ",
      link(clock(first.t), () => fight.change({ t: first.t, seq: null })),
      ". The solid lines are the run with the command, and the dotted ones the run without.",
    )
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
    rows.map((row) => ({ actor: row.actor, ...shownOf(row) })),
  );
}

function commands(fight, rows) {
  const columns = [
    ["Time", (row) => clock(row.t), "number"],
    ["Command", (row) => `${row.commandSeq} ${row.type}`],
    ["Actor", (row) => row.actor && fight.name(row.actor)],
    ["Reason", (row) => row.reason],
  ];
  return grid(columns, rows);
}

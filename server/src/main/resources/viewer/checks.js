// In a recorded match: how much of it the rules could check, and what came of each command.

import { query, useAnswer } from "./api.js";
import { placeColumns, rowOf } from "./events.js";
import { rulesChoice } from "./explain-recorded.js";
import { claim, count, dotted, number, wholePercent } from "./format.js";
import { cut } from "./long-list.js";
import { isolated } from "./names.js";
import { useKept } from "./place.js";
import { firstRows } from "./report.js";
import { bar, dropdown, empty, grid, link, pill, shown, tags } from "./ui.js";

const { div, p } = tags;
const PAGE = 200;
const SHOWS = new Map([
  ["", "Coverage by effect"],
  ["all", "All commands"],
  ["differed", "Those that differed"],
  ["agreed", "Those that agreed"],
  ["unchecked", "Those not checked"],
]);
const TONES = { agreed: "good", differed: "warning" };

export function Checks({ fight }) {
  const { rules, from, to, effect } = fight.view;
  const show = SHOWS.has(fight.view.checks) ? fight.view.checks : "";
  const filters = show ? { rules, from, to, effect, outcome: show === "all" ? null : show } : { rules };
  const [after, setAfter] = useKept(`checks ${show} ${query(filters)}`, 0);
  const hasRules = rules !== null || fight.status.rulesName !== "none";
  // Each answer checks the match from its start, which is too much to do at every event of a live one.
  const path = fight.ask("checks", { ...filters, after, limit: show ? PAGE : 0 });
  const answer = useAnswer(hasRules ? path : null, fight.status.status);
  const list = (checks) => [
    coverage(checks),
    checks.lastSeq < fight.status.seq &&
      cut(`That is up to event ${checks.lastSeq}; the match has gone on.`, link("Check again", answer.retry)),
    show ? commands(fight, checks, after, setAfter) : effects(fight, checks.effects),
  ];
  return [
    div(
      { class: "list-filters" },
      dropdown("Show", show, [...SHOWS], (checks) => fight.change({ checks, effect: null })),
      rulesChoice(fight),
    ),
    div(
      { class: "scroller" },
      hasRules
        ? shown(answer, list)
        : empty("This match was recorded with no rules, so nothing was checked. Name published rules to check it by."),
    ),
  ];
}

/** Commands that claim nothing are left out, since they would flatter the share. */
function coverage({ rules, commandCount, checked, nothingToCheck, differed, unchecked }) {
  const [done, all] = [checked - nothingToCheck, commandCount - nothingToCheck];
  const reasons = Object.entries(unchecked).map(([why, times]) => `${number(times)} ${why}`);
  return p(
    { class: "coverage" },
    all === 0
      ? "No command claims anything that rules could check."
      : `The rules ${isolated(rules)} checked ${wholePercent(done, all)}: ${number(done)} of ${count(all, "command")} with something to check. ${number(differed)} differed.`,
    reasons.length > 0 && ` Not checked: ${reasons.join(", ")}.`,
  );
}

function effects(fight, rows) {
  const listOf = (row, text, checks) =>
    link(text, () => fight.change({ checks, effect: row.effect, from: null, to: null }));
  return (
    rows.length > 0 &&
    firstRows(rows, [
      ["Effect, most to gain first", (row) => listOf(row, row.effect, "all")],
      ["Commands", (row) => number(row.seen), "number"],
      ["Checked", (row) => bar(row.checked / row.seen, wholePercent(row.checked, row.seen)), "number wide"],
      ["Differed", (row) => (row.differed > 0 ? listOf(row, number(row.differed), "differed") : "0"), "number"],
      ["Why not checked", (row) => row.why],
    ])
  );
}

function commands(fight, { commands: rows, remaining }, after, setAfter) {
  const { effect } = fight.view;
  const eachFinding = (text) => (row) => row.findings.map((finding) => div(null, text(finding)));
  const columns = [
    ...placeColumns(),
    ["Command", (row) => dotted(row.type, row.effect)],
    ["Actor", (row) => row.actor && fight.name(row.actor), "name"],
    ["Outcome", (row) => pill(row.outcome.replaceAll("-", " "), TONES[row.outcome])],
    ["Why", (row) => [row.why, eachFinding((finding) => dotted(finding.kind, finding.attribute))(row)]],
    ["Game", eachFinding((finding) => claim(finding, finding.claimed)), "number"],
    ["Rules", eachFinding((finding) => claim(finding, finding.expected)), "number"],
  ];
  const pages = () =>
    (after > 0 || remaining > 0) &&
    cut(
      `${count(rows.length, "command")}${after > 0 ? ` after event ${after}` : ""}, and ${number(remaining)} later.`,
      remaining > 0 && link("Later commands", () => setAfter(rows.at(-1).seq)),
      after > 0 && link("Back to the first", () => setAfter(0)),
    );
  return [
    effect &&
      cut(
        `Only ${isolated(effect)}.`,
        link("Every effect", () => fight.change({ effect: null })),
      ),
    pages(),
    rows.length === 0
      ? empty("No such command in this window.")
      : grid(columns, rows, (row) => ({ ...rowOf(fight, row), "aria-current": row.seq === fight.view.event })),
    pages(),
  ];
}

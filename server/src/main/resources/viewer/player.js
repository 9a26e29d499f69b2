// One player: their totals, their matches, and the findings that are due to them.

import { addressOf } from "./address.js";
import { query, useAnswer } from "./api.js";
import { claim, clock, count, dotted, number, started, subjectOf } from "./format.js";
import { cut } from "./long-list.js";
import { findingsPill } from "./matches.js";
import { idOf, nameOf } from "./names.js";
import { useKept } from "./place.js";
import { statusOf } from "./standing.js";
import { empty, grid, link, shown, tags } from "./ui.js";

const { a, bdi, div, h1, h2, main, p, span } = tags;
const LENGTHS = [20, 200, 1000];
const FAVOURS = new Map([
  [true, "yes"],
  [false, "no"],
]);

export function Player({ player }) {
  const [step, setStep] = useKept("player", 0);
  const limit = LENGTHS[step];
  const more = (what, command) =>
    cut(
      `Only the newest ${number(limit)} ${what} are shown. `,
      step + 1 < LENGTHS.length ? link("Show more", () => setStep(step + 1)) : `"${command}" lists them all.`,
    );
  return main(
    { class: "page player" },
    shown(useAnswer(`v1/players/-?${query({ player, limit })}`, 0, player), (page) => [
      h1(
        null,
        bdi(null, nameOf(page.name) ?? idOf(player)),
        " ",
        span({ class: "muted" }, dotted(nameOf(page.name) && idOf(player), page.team)),
      ),
      totals(page),
      h2(null, "Findings about them"),
      p({ class: "muted" }, "Those that are due to this player, whoever they happened to."),
      div(
        { class: "card findings" },
        findings(page),
        page.moreFindings && more("findings", "ledger findings --suspect"),
      ),
      h2(null, "Matches"),
      div({ class: "card matches" }, matches(page), page.moreMatches && more("matches", "ledger matches --player")),
    ]),
  );
}

function totals(page) {
  if (page.matches === 0) {
    return p({ class: "muted" }, "There are no totals until one of their matches has ended.");
  }
  const figure = (name, value) => div({ class: "figure" }, span({ class: "muted" }, name), number(value));
  return [
    p(
      { class: "muted" },
      `Over ${count(page.matches, "match", "matches")} that ended, ${clock(page.played, 0)} in all:`,
    ),
    div(
      { class: "figures" },
      figure("Kills", page.kills),
      figure("Deaths", page.deaths),
      figure("Damage", page.damage),
      figure("Healing", page.healing),
      figure("Findings about them", page.findings),
      figure("In their favour", page.favouring),
    ),
  ];
}

function findings({ recentFindings, recentMatches }) {
  if (recentFindings.length === 0) {
    const unchecked = recentMatches.some(isUnchecked);
    return empty(`None.${unchecked ? ' Matches that were recorded with no rules need "ledger audit".' : ""}`);
  }
  const open = ({ match, t, seq }) => addressOf({ match, t, seq, tab: "Findings", pick: "event", event: seq });
  const columns = [
    ["Finding", (finding) => a({ href: open(finding) }, finding.kind), "nowrap"],
    ["Match", (finding) => idOf(finding.match)],
    ["Time", (finding) => clock(finding.t), "number"],
    ["Happened to", (finding) => dotted(...new Set([finding.actor, finding.player].filter(Boolean).map(idOf)))],
    ["About", subjectOf],
    ["Expected", (finding) => claim(finding, finding.expected), "number"],
    ["Claimed", (finding) => claim(finding, finding.claimed), "number"],
    ["In their favour", (finding) => FAVOURS.get(finding.favours) ?? "unknown"],
  ];
  return grid(columns, recentFindings);
}

const isUnchecked = (match) => match.rulesName === "none";

function matches({ recentMatches }) {
  const columns = [
    [
      "Match",
      (match) => [
        a({ href: addressOf({ match: match.match }) }, idOf(match.match)),
        " ",
        span({ class: "muted" }, dotted(match.name, match.map)),
      ],
    ],
    ["Status", statusOf],
    ["Started", started, "nowrap"],
    ["Team", (match) => match.team],
    ["Duration", (match) => clock(match.t, 1), "number"],
    ["Kills", (match) => number(match.kills), "number"],
    ["Deaths", (match) => number(match.deaths), "number"],
    ["Damage", (match) => number(match.damage), "number"],
    ["Healing", (match) => number(match.healing), "number"],
    [
      "Findings about them",
      (match) => (isUnchecked(match) && match.findings === 0 ? "not checked" : findingsPill(match.findings)),
      "number",
    ],
  ];
  return grid(columns, recentMatches, (match) => ({ key: match.match }));
}

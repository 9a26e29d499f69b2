// The list of matches.

import { addressOf } from "./address.js";
import { query, useAnswer } from "./api.js";
import { clock, number, started } from "./format.js";
import { empty, grid, pill, shown, tags, useEffect, useState } from "./ui.js";

const { a, div, form, h1, input, label, main, p, span } = tags;
const MOST = 200;
const PLAYERS_NAMED = 3;
const REFRESH_MILLIS = 2000;

export const statusOf = (match) => (match.status === "open" ? pill("live", "live") : pill("ended"));
export const findingsPill = (findings) => (findings ? pill(number(findings), "warning") : "0");
export const playerLink = (player, text = player) => a({ href: addressOf({ about: player }) }, text);

export function rulesOf({ rulesName, rulesVersion, authority }) {
  const rules = [rulesName, rulesVersion].filter(Boolean).join(" ");
  if (authority !== "game") {
    return rules;
  }
  return rules === "none" ? "recorded, no rules" : `recorded, checked by ${rules}`;
}

export function Matches({ view, change }) {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setVersion((old) => old + 1), REFRESH_MILLIS);
    return () => clearInterval(timer);
  }, []);
  const filters = { search: view.search, player: view.player, since: view.since, until: view.until };
  const answer = useAnswer(`v1/matches?${query({ ...filters, limit: MOST })}`, version);
  const field = (text, name, type, placeholder) =>
    label(
      null,
      text,
      input({
        name,
        type,
        placeholder,
        value: view[name] ?? "",
        onInput: (event) => change({ [name]: event.target.value }),
      }),
    );

  return main(
    { class: "page" },
    h1(null, "Matches"),
    form(
      { class: "filters", role: "search", onSubmit: (event) => event.preventDefault() },
      field("Search", "search", "search", "an id, a title or a name"),
      field("Player", "player", "search", "a player's whole id"),
      field("From", "since", "date"),
      field("To", "until", "date"),
    ),
    view.player && answer.data?.length > 0 && p(null, playerLink(view.player, `The page of ${view.player}`)),
    div(
      { class: "card" },
      shown({ ...answer, loading: false }, (matches) => list(matches, query(filters) !== "")),
    ),
  );
}

function list(matches, filtered) {
  if (matches.length === 0) {
    return empty(filtered ? "No match fits that search." : "No matches yet. Send one with: ledger send FILE");
  }
  const columns = [
    [
      "Match",
      (match) => [
        a({ href: addressOf({ match: match.match }) }, match.match),
        " ",
        span({ class: "muted" }, match.name),
      ],
    ],
    ["Status", statusOf],
    ["Started", started, "nowrap"],
    ["Rules", rulesOf],
    ["Players", players],
    ["Duration", (match) => clock(match.t, 1), "number"],
    ["Deaths", (match) => number(match.deaths), "number"],
    ["playerFindings" in matches[0] ? "Their findings" : "Findings", findings, "number"],
  ];
  return [
    grid(columns, matches, (match) => ({ key: match.match })),
    matches.length === MOST && p({ class: "notice" }, `The newest ${MOST}. Search to see others.`),
  ];
}

const findings = (match) => findingsPill(match.playerFindings ?? match.findings);

function players(match) {
  const names = new Map(Object.entries(match.names));
  const first = match.players.slice(0, PLAYERS_NAMED);
  const more = match.players.length - first.length;
  return [
    first.map((player, place) => [place > 0 && ", ", playerLink(player, names.get(player))]),
    more > 0 && ` and ${more} more`,
  ];
}

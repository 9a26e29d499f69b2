// The list of matches.

import { addressOf } from "./address.js";
import { query, useAnswer, useFollowed } from "./api.js";
import { clock, number, started } from "./format.js";
import { cut } from "./long-list.js";
import { idOf, nameOf, naming } from "./names.js";
import { useKept } from "./place.js";
import { statusOf } from "./standing.js";
import { empty, failure, grid, h, link, pill, shown, tags, useState } from "./ui.js";

const { a, div, form, h1, input, label, main, p, span } = tags;
const AT_A_TIME = 200;
const PLAYERS_NAMED = 3;
const REFRESH_MILLIS = 2000;

export const findingsPill = (findings) => (findings ? pill(number(findings), "warning") : "0");
export const playerLink = (player, text = idOf(player)) => a({ href: addressOf({ about: player }) }, text);

export function rulesOf({ rulesName, rulesVersion, authority }) {
  const rules = [rulesName, rulesVersion].filter(Boolean).join(" ");
  if (authority !== "game") {
    return rules;
  }
  return rules === "none" ? "recorded, no rules" : `recorded, checked by ${rules}`;
}

export function Matches({ view, change }) {
  const filters = { search: view.search?.trim(), player: view.player?.trim(), since: view.since, until: view.until };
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
    h(Found, { key: query(filters), filters }),
  );
}

function Found({ filters }) {
  const [most, setMost] = useKept(`matches ${query(filters)}`, AT_A_TIME);
  const answer = useFollowed(`v1/matches?${query({ ...filters, limit: most + 1 })}`, REFRESH_MILLIS);
  // It is the listing that finds a file damaged, so this is asked after it.
  const server = useAnswer(answer.lastData ? "v1/server" : null, answer.lastData?.length);
  return [
    filters.player &&
      answer.data?.length > 0 &&
      p(null, playerLink(filters.player, `The page of ${idOf(filters.player)}`)),
    failure(server, "Some files may be left out. "),
    server.data?.unreadable?.map((why) => p({ class: "notice error" }, `Left out: ${why}`)),
    answer.late &&
      p({ class: "notice warning", role: "status" }, "The server is slow to answer, so this list may be old."),
    div(
      { class: "card" },
      shown(answer, (matches) => [
        list(matches.slice(0, most), query(filters) !== ""),
        matches.length > most &&
          cut(
            `The newest ${number(most)}.`,
            link("Show more", () => setMost(most * 2)),
          ),
      ]),
    ),
  ];
}

function list(matches, filtered) {
  if (matches.length === 0) {
    return empty(filtered ? "No match fits that search." : "No matches yet. Send one with: ledger send FILE");
  }
  const columns = [
    [
      "Match",
      (match) => [
        a({ href: addressOf({ match: match.match }) }, idOf(match.match)),
        " ",
        span({ class: "muted" }, nameOf(match.name)),
      ],
    ],
    ["Status", statusOf],
    ["Started", started, "nowrap"],
    ["Rules", rulesOf],
    ["Players", (match) => h(Players, { match })],
    ["Duration", (match) => clock(match.t, 1), "number"],
    ["Deaths", (match) => number(match.deaths), "number"],
    ["playerFindings" in matches[0] ? "Their findings" : "Findings", findings, "number"],
  ];
  return grid(columns, matches, (match) => ({ key: match.match }));
}

const findings = (match) => findingsPill(match.playerFindings ?? match.findings);

function Players({ match }) {
  const [most, setMost] = useState(PLAYERS_NAMED);
  const names = new Map(Object.entries(match.names));
  const name = naming(match.players.map((player) => [player, names.get(player)]));
  const more = match.players.length - most;
  return [
    match.players.slice(0, most).map((player, place) => [place > 0 && ", ", playerLink(player, name(player))]),
    more > 0 && [" and ", link(`${more} more`, () => setMost(Number.POSITIVE_INFINITY))],
    match.erased && span({ class: "muted" }, match.players.length > 0 ? ", and some erased" : "erased"),
  ];
}

// The players, ranked for review.

import { addressOf } from "./address.js";
import { query, useAnswer } from "./api.js";
import { number } from "./format.js";
import { cut } from "./long-list.js";
import { playerLink } from "./matches.js";
import { idOf, nameOf } from "./names.js";
import { useKept } from "./place.js";
import { empty, grid, link, pill, shown, tags } from "./ui.js";

const { a, button, div, form, h1, input, label, li, main, p, span, ul } = tags;
const AT_A_TIME = 100;
const FIELDS = [
  ["From", "since", "date"],
  ["To", "until", "date"],
  ["Rules version", "version", "search", "a label or a hash"],
  ["Meta", "meta", "search", "such as map=Docks"],
];

export function Suspects({ view, change }) {
  const filters = { since: view.since, until: view.until, "rules-version": view.version, meta: view.meta };
  const [most, setMost] = useKept(`suspects ${query(filters)}`, AT_A_TIME);
  const answer = useAnswer(`v1/suspects?${query({ ...filters, limit: most + 1 })}`, 0, query(filters));
  // A ranking is too much work to ask for at each keystroke.
  const onSubmit = (event) => {
    event.preventDefault();
    change(Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, value.trim()])));
    answer.retry();
  };

  return main(
    { class: "page" },
    h1(null, "Suspects"),
    p(
      { class: "muted" },
      "Each player against comparable ones, over the matches that have ended. A score of 1 or more is flagged: ",
      "a reason to look at their matches, and no proof.",
    ),
    form(
      { class: "filters", role: "search", onSubmit, key: query(filters) },
      FIELDS.map(([text, name, type, placeholder]) =>
        label(null, text, input({ name, type, placeholder, defaultValue: view[name] ?? "" })),
      ),
      button({ type: "submit" }, "Rank"),
    ),
    div(
      { class: "card" },
      shown(answer, (suspects) => [
        ranking(suspects.slice(0, most)),
        suspects.length > most &&
          cut(
            `The first ${number(most)}.`,
            link("Show more", () => setMost(most * 2)),
          ),
      ]),
    ),
  );
}

function ranking(suspects) {
  if (suspects.length === 0) {
    return empty("No players to compare. It takes matches that have ended, and spawns that name a player.");
  }
  const columns = [
    ["Rank", (suspect) => suspects.indexOf(suspect) + 1, "number"],
    ["Player", ({ player, name }) => [playerLink(player), " ", span({ class: "muted" }, nameOf(name))]],
    ["Score", ({ score }) => score.toFixed(2), "number"],
    ["Flagged", ({ flagged }) => (flagged ? pill("flagged", "warning") : "no")],
    ["Matches", ({ played }) => number(played), "number"],
    ["With rules", ({ checked }) => number(checked), "number"],
    ["Reasons", reasonsOf, "reasons"],
  ];
  return [
    suspects.some(({ played, checked }) => checked < played) &&
      empty("Some matches were recorded with no rules, so they have no findings. Run: ledger suspects --rules RULES"),
    grid(columns, suspects, ({ player }) => ({ key: player })),
  ];
}

function reasonsOf({ reasons, matches }) {
  const links = matches.map((match, place) => [
    place > 0 && ", ",
    a({ href: addressOf({ match, tab: "Findings" }) }, idOf(match)),
  ]);
  return ul(
    null,
    reasons.map((reason) => li(null, reason)),
    links.length > 0 && li({ class: "muted" }, "Look at: ", links),
  );
}

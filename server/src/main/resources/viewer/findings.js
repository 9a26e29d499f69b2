// The findings in the visible window, a page at a time.

import { query, useAnswer } from "./api.js";
import { placeColumns, rowOf } from "./events.js";
import { claim, number, subjectOf } from "./format.js";
import { cut } from "./long-list.js";
import { playerLink } from "./matches.js";
import { useKept } from "./place.js";
import { empty, failure, grid, link, shown, tags } from "./ui.js";

const { div } = tags;
const PAGE = 200;
const FAVOURS = new Map([
  [true, ", who gains by it"],
  [false, ", who gains nothing"],
]);

function suspectOf(finding, fight, error) {
  if (!finding) {
    return error ? "unknown" : "…";
  }
  const name = fight.name(finding.suspect);
  return [
    finding.suspectPlayer ? playerLink(finding.suspectPlayer, name) : name,
    finding.suspect && FAVOURS.get(finding.favours),
  ];
}

export function Findings({ fight }) {
  const { from, to } = fight.view;
  const [after, setAfter] = useKept(`findings ${from} ${to}`, 0);
  const answer = useAnswer(
    fight.ask("events", { type: "Finding", from, to, after, limit: PAGE + 1 }),
    fight.status.findings,
    `findings ${after}`,
  );
  const first = answer.data?.[0]?.seq;
  const blamed = useAnswer(
    first === undefined ? null : `v1/findings?${query({ match: fight.view.match, after: first - 1, limit: PAGE })}`,
    fight.status.findings,
  );
  const blame = new Map(blamed.data?.map((finding) => [finding.seq, finding]));
  const columns = [
    ...placeColumns(),
    ["Finding", (finding) => finding.kind, "nowrap"],
    ["Actor", (finding) => finding.actor && fight.name(finding.actor), "name"],
    ["Suspect", (finding) => suspectOf(blame.get(finding.seq), fight, blamed.error)],
    ["About", subjectOf],
    ["Expected", (finding) => claim(finding, finding.expected), "number"],
    ["Claimed", (finding) => claim(finding, finding.claimed), "number"],
  ];
  const pages = (findings) =>
    (after > 0 || findings.length > PAGE) &&
    cut(
      after > 0
        ? `The findings after event ${after}, ${number(PAGE)} at a time.`
        : `The first ${number(PAGE)} findings.`,
      findings.length > PAGE && link("Later findings", () => setAfter(findings[PAGE - 1].seq)),
      after > 0 && link("Back to the first", () => setAfter(0)),
    );
  return div(
    { class: "scroller" },
    failure(blamed, "The suspects are unknown. "),
    shown(answer, (findings) => [
      pages(findings),
      findings.length === 0
        ? empty("No findings in this window.")
        : grid(columns, findings.slice(0, PAGE), (finding) => ({
            ...rowOf(fight, finding),
            "aria-current": finding.seq === fight.view.event,
          })),
      pages(findings),
    ]),
  );
}

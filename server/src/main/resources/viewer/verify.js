// Whether the record is intact.

import { useAnswer } from "./api.js";
import { count } from "./format.js";
import { isLive } from "./standing.js";
import { link, shown, tags, useState } from "./ui.js";

const { code, h2, h3, p } = tags;

/** Each press of Verify makes a new one, so that no earlier verdict is ever on show. */
export function Verdict({ fight }) {
  const answer = useAnswer(fight.ask("verify"));
  const [opened] = useState(fight.status);
  // A file that another has replaced is sound in itself, and says nothing for what is drawn.
  const isOther = (verdict) => verdict.hash !== opened.hash && !(isLive(opened) && verdict.events > opened.seq);
  return [
    h2(null, "Verification"),
    shown(answer, (verdict) => [
      headline(verdict, isOther(verdict)),
      p(null, verdict.summary),
      verdict.ok &&
        verdict.events < fight.status.seq &&
        p(
          null,
          `That was the first ${count(verdict.events, "event")}; the match has gone on. `,
          link("Verify again", fight.verify),
        ),
      verdict.faults.map((fault) => p({ class: "notice error" }, fault.message)),
      verdict.notes.map((note) => p({ class: "muted" }, note)),
      h3(null, "Last hash"),
      code({ class: "formula" }, verdict.hash),
      verdict.findingCount > 0 &&
        p(
          null,
          link(count(verdict.findingCount, "finding"), () => fight.change({ tab: "Findings" })),
          ". Findings are about the game, and do not fail the record.",
        ),
    ]),
  ];
}

function headline({ ok, outcome }, isOther) {
  if (ok && isOther) {
    return [
      p({ class: "headline bad" }, "✕ Not the record on this page"),
      p(null, "It has been replaced since it was opened, by one that ends on another hash. Of that one:"),
    ];
  }
  return p({ class: `headline ${ok ? "good" : "bad"}` }, ok ? "✓ Intact" : `✕ Failed: ${outcome}`);
}

// Whether the record is intact.

import { useAnswer } from "./api.js";
import { count } from "./format.js";
import { link, shown, tags } from "./ui.js";

const { code, h2, h3, p } = tags;

export function Verdict({ fight }) {
  const answer = useAnswer(fight.ask("verify"));
  return [
    h2(null, "Verification"),
    shown(answer, (verdict) => [
      p({ class: `headline ${verdict.ok ? "good" : "bad"}` }, verdict.ok ? "✓ Intact" : `✕ Failed: ${verdict.outcome}`),
      p(null, verdict.summary),
      verdict.ok &&
        verdict.events < fight.status.seq &&
        p(
          null,
          `That was the first ${count(verdict.events, "event")}; the match has gone on. `,
          link("Verify again", answer.retry),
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

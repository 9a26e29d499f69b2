// Why a value is what it is at the cursor.

import { useAnswer } from "./api.js";
import { reportedValue } from "./explain-recorded.js";
import { clock, exact, stacked } from "./format.js";
import { grid, link, pill, shown, tags } from "./ui.js";

const { code, div, h2, h3, p, span } = tags;
const WHY_NOT = {
  INHIBITED: "inhibited",
  NOT_FINITE: "not finite",
  WHEN: "only when tags match",
  NEEDS_GAME: "game code",
  NOT_WORST: "not the worst",
  OVERRIDDEN: "overridden",
};

export function ValueWorking({ fight }) {
  const { of: actor, value: attribute } = fight.view;
  const answer = useAnswer(
    fight.ask("explain", { actor, attribute, ...fight.moment, rules: fight.view.rules }),
    fight.view.t === null ? fight.status.seq : 0,
    `value ${fight.view.rules}`,
  );
  return [
    h2(null, `${fight.name(actor)}: ${attribute}`),
    shown(answer, ({ base, current, derivation, recentWrites, caveat, recorded }) => [
      p({ class: "headline" }, exact(current), span({ class: "muted" }, ` from a Base of ${exact(base)}`)),
      caveat && p({ class: "notice error" }, caveat),
      recorded && reportedValue(fight, recorded),
      derivation && [
        derivation.channels.length === 0 && p({ class: "muted" }, "No lasting modifier."),
        derivation.channels.map((each) => channel(fight, each)),
        clamp(derivation),
        recorded && p(null, `They give ${exact(derivation.current)}.`),
      ],
      recorded &&
        JSON.stringify(recorded.recentCurrents) !== JSON.stringify(recentWrites) && [
          h3(null, "Recent changes of Current"),
          writes(fight, "Current", recorded.recentCurrents),
        ],
      recentWrites.length > 0 && [h3(null, "Recent writes to Base"), writes(fight, "Base", recentWrites)],
    ]),
  ];
}

function channel(fight, sum) {
  const [v, a, m, d, c, f] = [sum.input, sum.addBase, sum.multiply, sum.divide, sum.compound, sum.addFinal].map(exact);
  const formula = sum.override === null ? `((${v} + ${a}) × ${m} ÷ ${d} × ${c}) + ${f}` : `${v} overridden`;
  const effect = (modifier) => [
    link(
      stacked(modifier.effect, modifier.stacks),
      () => fight.change({ pick: "event", event: modifier.appliedSeq }),
      `Applied by event ${modifier.appliedSeq}`,
    ),
    span({ class: "muted" }, ` from ${fight.name(modifier.source)} `),
    modifier.standing !== "COUNTS" && pill(WHY_NOT[modifier.standing], "warning"),
    modifier.frozen && pill("frozen"),
  ];
  return div(
    null,
    h3(null, `Channel ${sum.channel}`),
    code({ class: "formula" }, `${formula} = ${exact(sum.result)}`),
    grid(
      [
        ["Effect", effect],
        ["Op", (modifier) => modifier.op],
        ["By", (modifier) => exact(modifier.scaled), "number"],
      ],
      sum.modifiers,
    ),
  );
}

function clamp({ min, max, clamp: held, unclamped, current }) {
  const bound = (word, limit) =>
    limit && `${word} ${exact(limit.value)}${limit.attribute ? ` (${limit.attribute})` : ""}`;
  const bounds = [bound("at least", min), bound("at most", max)].filter(Boolean).join(" and ");
  const subject = { both: "Base and Current are", base: "Base is", current: "Current is" }[held];
  return (
    bounds &&
    p(null, `${subject} ${bounds}`, unclamped === current ? "." : `, so ${exact(unclamped)} becomes ${exact(current)}.`)
  );
}

function writes(fight, which, recent) {
  return grid(
    [
      ["Time", (write) => link(clock(write.t), () => fight.goToEvent(write)), "number"],
      [
        "By",
        (write) => [
          write.effect ?? write.reason ?? write.type,
          write.source && span({ class: "muted" }, ` from ${fight.name(write.source)}`),
        ],
      ],
      [which, (write) => (write.before === null ? "" : `${exact(write.before)} → `) + exact(write.after), "number"],
    ],
    recent.toReversed(),
  );
}

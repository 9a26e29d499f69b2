// One event: a finding's two values, or how a hit was worked out, and the command behind it.

import { useAnswer } from "./api.js";
import { reportedHit } from "./explain-recorded.js";
import { claim, clock, describe, exact, impactsOf, kindOf, subjectOf } from "./format.js";
import { grid, link, shown, tags } from "./ui.js";

const { button, code, details, div, h2, h3, p, span, summary } = tags;
const MEANINGS = new Map([
  ["mismatch", "The game reported a value that the rules do not give."],
  ["out-of-range", "The command sent a value outside its declared range. It was used all the same."],
  ["illegal-ability", "The ability could not be activated then."],
  ["early-tick", "A tick came before it was due."],
  ["late-tick", "A tick came late, or never."],
  ["early-expiry", "The effect was ended before its time."],
  ["overdue", "The effect's time ran out and the game did not end it."],
  ["skipped-cost", "The game did not apply an activation's cost or cooldown."],
  ["unbacked-effect", "The effect came without the ability that it needs."],
  ["cut-short", "A cooldown was shortened, and the rules do not let the game do that."],
  ["illegal-effect", "The rules would have refused the effect."],
  ["wrong-magnitude", "A write or a modifier is not what the rules give."],
  ["wrong-duration", "The duration or the period is not what the rules give."],
  ["wrong-stacks", "The count of stacks is not what the rules give."],
  ["wrong-inhibition", "The game and the rules differ on whether the effect is inhibited."],
  ["check-failed", "The server could not finish checking the next command, and recorded it unchecked."],
  ["unknown-name", "The game used a name that the rules do not declare."],
  ["needs-game", "The rules leave this to game code, so it was left out."],
  ["gap", "Commands went missing, and the match went on without them."],
  ["time-reversed", "The command was dated before the clock."],
  ["missing-set-by-caller", "The rules read a value that the command did not send, and used 0."],
  ["not-finite", "A magnitude came out NaN or infinite, and was left out."],
  ["cycle", "A modifier would have depended on itself, and was frozen."],
  ["loop", "Effects kept setting each other off, and the rest were dropped."],
  ["plugin-failed", "A plug-in threw, and its result was left out."],
]);

export function EventWorking({ fight }) {
  return shown(
    useAnswer(fight.ask("explain", { seq: fight.view.event, rules: fight.view.rules })),
    ({ event, command, cause, written, hits, caveat, recorded }) => [
      h2(null, event.kind ?? event.signal ?? event.effect ?? event.ability ?? kindOf(event)),
      p(
        { class: "muted" },
        `${kindOf(event)} ${event.seq} at ${clock(event.t)}`,
        event.actor && ` on ${fight.name(event.actor)}`,
        event.source && ` from ${fight.name(event.source)}`,
      ),
      event.type === "Finding" ? finding(fight, event) : hits.length === 0 && p(null, describe(event)),
      caveat && p({ class: "notice error" }, caveat),
      recorded && reportedHit(fight, recorded),
      hits.map(working),
      [event, ...written].map((one) => outcome(fight, one)),
      cause &&
        p(
          null,
          "Led to by ",
          link(`${cause.type} ${cause.seq}`, () => fight.goToEvent(cause)),
          span({ class: "muted" }, ` ${describe(cause)}`),
        ),
      command && commandBehind(fight, event, command),
    ],
  );
}

function finding(fight, event) {
  const figure = (name, value) =>
    div({ class: `figure ${name.toLowerCase()}` }, span({ class: "muted" }, name), claim(event, value));
  // A recorded value is judged as its command leaves it. A decided one is judged before the game's claim is adopted.
  const judgedAfter = fight.status.authority === "game";
  const explain = () =>
    fight.change({
      pick: "value",
      of: event.actor,
      value: event.attribute,
      seq: judgedAfter ? event.seq : Math.max(1, (event.cause ?? event.seq) - 1),
    });
  return [
    p(null, MEANINGS.get(event.kind), " ", span({ class: "muted" }, subjectOf(event))),
    (event.expected ?? event.claimed) != null &&
      div({ class: "figures" }, figure("Expected", event.expected), figure("Claimed", event.claimed)),
    event.attribute &&
      (judgedAfter
        ? event.kind === "mismatch" && p(null, link(`Explain ${event.attribute}`, explain))
        : p(null, link(`Why was ${event.attribute} ${exact(event.expected)}?`, explain))),
  ];
}

function working(hit) {
  const rows = [
    ...hit.inputs.map((input) => [code(null, input.name), input.value]),
    ...hit.steps.map((step) => [
      code({ class: "step" }, step.name, step.formula && span({ class: "muted" }, ` = ${step.formula}`)),
      step.value,
    ]),
    ...hit.outputs.map((output) => [`${output.op} to the ${output.to}'s ${output.attribute}`, output.magnitude]),
  ];
  return [
    rows.length > 0 &&
      grid(
        [
          [hit.execution ?? "Modifiers", (row) => row[0]],
          ["", (row) => exact(row[1]), "number"],
        ],
        rows,
      ),
    hit.followUps.length > 0 && p({ class: "muted" }, `It then queued ${hit.followUps.join(", ")}.`),
  ];
}

const takerOf = ({ effect, poolLeft }) => (poolLeft == null ? (effect ?? "Absorbed") : `${effect}'s pool`);

function outcome(fight, event) {
  const shares = (write) => [
    ...(write.shares ?? []).map((share) => [share.attribute ?? takerOf(share), share.amount]),
    ...(write.excess > 0 ? [[write.flow === "drains" ? "Overkill" : "Overheal", write.excess]] : []),
  ];
  return impactsOf(event).map((write) => [
    h3(null, `${exact(write.amount)} ${write.attribute} to ${fight.name(event.actor)}`),
    grid(
      [
        ["Went to", (row) => row[0]],
        ["", (row) => exact(row[1]), "number"],
      ],
      shares(write),
    ),
  ]);
}

function commandBehind(fight, event, command) {
  const optional = command.type !== "start" && command.type !== "end";
  return div(
    { class: "command" },
    details(
      null,
      summary(null, `Command ${event.commandSeq}: ${command.type}`),
      code({ class: "formula" }, JSON.stringify(command, null, 1)),
    ),
    optional &&
      button(
        { type: "button", onClick: () => fight.change({ pick: "what-if", without: event.commandSeq }) },
        "What if it had not been sent?",
      ),
  );
}

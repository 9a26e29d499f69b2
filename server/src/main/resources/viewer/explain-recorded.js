// In a recorded match: the game's own writes and modifiers, and what rules say to them.

import { claim, dotted, exact, stacked } from "./format.js";
import { grid, link, pill, tags } from "./ui.js";

const { button, form, h3, input, p, span } = tags;

export function reportedHit(fight, { writes, modifiers, check }) {
  return [
    magnitudes(fight, "Writes", writes, check),
    magnitudes(fight, "Modifiers, for one stack", modifiers, check),
    standing(check),
    check?.findings.map((finding) =>
      p(
        null,
        pill(finding.kind, "warning"),
        " ",
        dotted(
          finding.attribute,
          finding.detail,
          finding.claimed !== null &&
            `expected ${claim(finding, finding.expected)}, claimed ${claim(finding, finding.claimed)}`,
        ),
      ),
    ),
    check?.drawn && p({ class: "muted" }, "The game sent no rolls, so this is only one of the possible results."),
  ];
}

export function reportedValue(fight, { modifiers, unstated, check }) {
  const effect = (modifier) => [
    link(
      stacked(modifier.effect, modifier.stacks),
      () => fight.change({ pick: "event", event: modifier.appliedSeq }),
      `Applied by event ${modifier.appliedSeq}`,
    ),
    modifier.source !== null && span({ class: "muted" }, ` from ${fight.name(modifier.source)} `),
    modifier.inhibited && pill("inhibited", "warning"),
  ];
  const columns = [
    ["Effect", effect],
    ["Op", opOf],
    ["A stack", (modifier) => exact(modifier.magnitude), "number"],
  ];
  return [
    modifiers.length > 0 && [h3(null, "The game's modifiers"), grid(columns, modifiers)],
    unstated.length > 0
      ? p({ class: "muted" }, `The game did not send the modifiers of ${unstated.join(", ")}.`)
      : modifiers.length === 0 && p({ class: "muted" }, "The game reports no lasting modifier."),
    standing(check),
  ];
}

/** Asks for published rules to explain by, in place of any that the match has. */
export function rulesChoice({ status, view, change }) {
  const choose = (event) => {
    event.preventDefault();
    change({ rules: event.currentTarget.elements.rules.value.trim() || null });
  };
  return (
    status.authority === "game" &&
    form(
      { class: "rules-choice", onSubmit: choose, key: view.rules },
      input({
        name: "rules",
        type: "search",
        "aria-label": "Published rules",
        placeholder: "published rules",
        defaultValue: view.rules ?? "",
      }),
      button({ type: "submit" }, "Compare"),
    )
  );
}

const opOf = ({ op, channel }) => (channel ? `${op} in channel ${channel}` : op);

function magnitudes(fight, title, lines, check) {
  const columns = [
    ["On", (line) => `${fight.name(line.actor)}: ${line.attribute}`],
    ["Op", opOf],
    ["Game", (line) => exact(line.magnitude), "number"],
    ...(check ? [["Rules", (line) => exact(line.ruled), "number"]] : []),
  ];
  return lines && [h3(null, title), lines.length === 0 ? p({ class: "muted" }, "None.") : grid(columns, lines)];
}

function standing(check) {
  switch (check?.outcome) {
    case "agreed":
      return h3({ class: "good" }, `The rules ${check.rules} agree`);
    case "differed":
      return h3({ class: "bad" }, `The rules ${check.rules} differ`);
    case "unchecked":
      return h3(null, `The rules ${check.rules} cannot check all of this: ${check.why}`);
    default:
      return null;
  }
}

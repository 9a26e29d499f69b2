// The panel that answers whatever was last picked: a value, an event, a what-if or a verification.

import { EventWorking } from "./explain-event.js";
import { rulesChoice } from "./explain-recorded.js";
import { ValueWorking } from "./explain-value.js";
import { useFocusOnOpening } from "./focus.js";
import { h, tags } from "./ui.js";
import { Verdict } from "./verify.js";
import { WhatIf } from "./what-if.js";

const { button, p, section } = tags;

export function Inspector({ fight }) {
  const { pick, of, value, event, without } = fight.view;
  const panel =
    (pick === "value" && of !== null && value !== null && h(ValueWorking, { key: `${of}/${value}`, fight })) ||
    (pick === "event" && event !== null && h(EventWorking, { key: event, fight })) ||
    (pick === "what-if" && without !== null && h(WhatIf, { key: without, fight })) ||
    (pick === "verify" && h(Verdict, { key: fight.verifications, fight }));
  const ref = useFocusOnOpening(JSON.stringify([pick, of, value, event, without, fight.verifications]));
  if (!panel) {
    return p(
      { class: "hint" },
      "Click a value, a hit or a finding to see why. ← and → step by event, ↑ and ↓ by row; space plays.",
    );
  }
  return section(
    { class: "card inspector", "aria-label": "Explanation", tabIndex: -1, ref },
    button(
      { type: "button", class: "close", "aria-label": "Close (Escape)", onClick: () => fight.change({ pick: null }) },
      "×",
    ),
    panel,
    (pick === "value" || pick === "event" || pick === "what-if") && rulesChoice(fight),
  );
}

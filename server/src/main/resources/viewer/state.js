// Each actor's attributes, tags and effects at the cursor.

import { swatch } from "./colours.js";
import { clock, number, stacked } from "./format.js";
import { playerLink } from "./matches.js";
import { empty, h, link, pill, shown, tags, useState } from "./ui.js";

const { button, div, h2, h3, li, span, ul } = tags;
const OTHERS_AT_A_TIME = 20;

export function actorsAtCursor(fight) {
  return [h2(null, `At ${clock(fight.t)}`), shown(fight.state, (state) => h(Actors, { fight, state }))];
}

function Actors({ fight, state }) {
  const [others, setOthers] = useState(0);
  const present = new Map(Object.entries(state.actors));
  if (present.size === 0) {
    return empty("Nobody is here at this time.");
  }
  const drawn = fight.shownActors.filter((id) => present.has(id));
  const rest = [...present.keys()].filter((id) => !drawn.includes(id));
  return [
    [...drawn, ...rest.slice(0, others)].map((id) => actorCard(fight, id, present.get(id), state.t)),
    rest.length > others &&
      link(`Show more of the ${rest.length - others} others`, () => setOthers(others + OTHERS_AT_A_TIME)),
  ];
}

function actorCard(fight, id, actor, t) {
  const value = ([attribute, { base, current }]) =>
    button(
      {
        type: "button",
        class: "value",
        title: `Why is ${attribute} ${current}?`,
        "aria-pressed": fight.view.pick === "value" && fight.view.of === id && fight.view.value === attribute,
        onClick: () => fight.change({ pick: "value", of: id, value: attribute, event: null }),
      },
      span({ class: "muted" }, attribute),
      span(null, base !== current && span({ class: "muted" }, `${number(base)} → `), number(current)),
    );
  return div(
    { key: id, class: "actor" },
    h3(
      { title: id },
      fight.shownActors.includes(id) && swatch(fight.slotOf(id)),
      fight.name(id),
      " ",
      span(
        { class: "muted" },
        actor.archetype,
        actor.archetype && actor.player && " · ",
        actor.player && playerLink(actor.player),
      ),
    ),
    div({ class: "values" }, Object.entries(actor.attributes).map(value)),
    div(
      { class: "tags" },
      Object.entries(actor.tags).map(([tag, held]) => pill(stacked(tag, held))),
    ),
    ul(
      { class: "effects" },
      actor.effects.map((effect) => instance(fight, effect, t)),
    ),
  );
}

/** `t` is the state's own time. The cursor runs ahead of it in play, and would show an honest effect as overdue. */
function instance(fight, effect, t) {
  const left = effect.endsAt === null ? null : effect.endsAt - t;
  const name = stacked(effect.effect, effect.stacks);
  return li(
    { key: effect.instance },
    link(name, () => fight.change({ pick: "event", event: effect.appliedSeq }), "Show its application"),
    span(
      { class: "muted grow" },
      effect.source !== null && `from ${fight.name(effect.source)}`,
      effect.pool !== undefined && `, pool ${number(effect.pool)}`,
    ),
    effect.inhibited && pill("inhibited"),
    span(
      { class: left < 0 ? "bad" : "" },
      left === null ? "∞" : left < 0 ? `${number(-left)} s overdue` : `${number(left)} s left`,
    ),
  );
}

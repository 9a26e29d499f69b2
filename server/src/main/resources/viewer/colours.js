// Which colour each actor has. No two that are drawn together share one, and none changes while it is drawn.

import { colour } from "./theme.js";
import { tags, useMemo, useRef } from "./ui.js";

const IN_THE_THEME = 16;
const RESERVED = 8;
const GOLDEN_ANGLE = 137.508;

const madeUp = (slot) => `hsl(${(slot * GOLDEN_ANGLE) % 360} 70% ${38 + 12 * (slot % 3)}%)`;

export const seriesColour = (slot) => (slot < IN_THE_THEME ? colour(`series-${slot}`) : madeUp(slot));

export function swatch(slot) {
  const background = slot < IN_THE_THEME ? `var(--series-${slot})` : madeUp(slot);
  return tags.span({ class: "swatch", style: { background } });
}

/** Gives each drawn actor's slot. The busiest have theirs whoever is chosen, so a link shows them in the same colours. */
export function useColours(cast) {
  const slots = useRef();
  const drawn = useRef([]);
  useMemo(() => {
    if (cast === undefined) {
      return;
    }
    slots.current ??= new Map(cast.actors.slice(0, RESERVED).map(({ actor }, slot) => [actor, slot]));
    const staying = cast.shownActors.filter((actor) => drawn.current.includes(actor));
    const taken = new Set(staying.map((actor) => slots.current.get(actor)));
    for (const actor of cast.shownActors.filter((one) => !staying.includes(one))) {
      const own = slots.current.get(actor);
      const slot = own === undefined || taken.has(own) ? freeSlot(new Set(slots.current.values()), taken) : own;
      slots.current.set(actor, slot);
      taken.add(slot);
    }
    drawn.current = cast.shownActors;
  }, [cast]);
  return (actor) => slots.current.get(actor);
}

/** One of the theme's that nobody has had, or else the first that is not in use. */
function freeSlot(everGiven, taken) {
  const all = [...Array(IN_THE_THEME + taken.size).keys()];
  return all.find((slot) => slot < IN_THE_THEME && !everGiven.has(slot)) ?? all.find((slot) => !taken.has(slot));
}

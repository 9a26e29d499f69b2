// Moving the cursor and the window. Each function gives a change to the view.

const NARROWEST = 0.01;
const SECONDS_BEFORE_A_DEATH = 10;
const SECONDS_AFTER_A_DEATH = 2;

/** The ledger's times are whole microseconds; a millisecond is finer than any pixel that a person drags over. */
const tidy = (seconds) => Math.round(seconds * 1000) / 1000;

export const cursorAt = (fight, t) => ({ t: Math.max(0, Math.min(tidy(t), fight.status.t)), seq: null });

export const step = (fight, by) => (view) => ({
  t: fight.t,
  seq: Math.max(1, Math.min((view.seq ?? fight.seq) + by, fight.status.seq)),
});

export const toEvent = ({ t, seq }) => ({ t, seq, pick: "event", event: seq, of: null, value: null });

/** The actor alone, over their last seconds, with the recap of their death or else their events. */
export const toDeath = (fight, death, tab = "Deaths") => ({
  ...toEvent(death),
  ...windowOf(fight, death.t - SECONDS_BEFORE_A_DEATH, SECONDS_BEFORE_A_DEATH + SECONDS_AFTER_A_DEATH),
  ...(!fight.players.some(({ actor }) => actor === death.actor) && { deaths: null }),
  actor: [death.actor],
  who: death.actor,
  kind: null,
  tab,
});

export function windowOf(fight, from, width) {
  const length = Math.max(width, NARROWEST);
  if (length >= fight.end) {
    return { from: null, to: null };
  }
  const start = Math.max(0, Math.min(from, fight.end - length));
  return { from: tidy(start), to: tidy(start + length) };
}

/** Keeps the time `around` where it is on the screen. */
export function zoom(fight, factor, around = Math.max(fight.from, Math.min(fight.t, fight.to))) {
  return windowOf(fight, around - (around - fight.from) * factor, (fight.to - fight.from) * factor);
}

export const pan = (fight, share) =>
  windowOf(fight, fight.from + (fight.to - fight.from) * share, fight.to - fight.from);

// How names look to a reader. Players choose theirs, and some choose one to hide behind or to pass for another.

// The report's DisplayNames has the same.
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu;
const OVERRIDES = /[\u202a-\u202e\u2029]/g;
const ISOLATES = /[\u2066-\u2069]/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\u200f]/u;

const spelledOut = (character) => `[U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}]`;

/** Equal for names that differ only in what cannot be seen. */
const look = (name) => name.normalize("NFKC").replace(INVISIBLE, "").replace(/\s+/g, " ").trim();

export const withoutOverrides = (text) => text.replace(OVERRIDES, spelledOut);

/** Writing from right to left would draw the figures beside it into its own order. */
export const apart = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** A user's text, fit to stand in a sentence. */
export const isolated = (text) => apart(withoutOverrides(text).replace(look(text) ? ISOLATES : INVISIBLE, spelledOut));

/** Two ids never look alike: whatever is invisible in one is spelled out. */
export const idOf = (id) => apart(id.replace(INVISIBLE, spelledOut));

/** Null if there is none, or nothing of it can be seen. */
export const nameOf = (name) => (name && look(name) ? isolated(name) : null);

/**
 * Given `[id, name]` pairs, says what to call an id: its name; the id if that is blank; both if another has that name or id.
 */
export function naming(pairs) {
  const names = new Map(pairs);
  const idsByLook = new Map();
  for (const [id, name] of names) {
    for (const seen of [look(id), look(name ?? id)]) {
      idsByLook.set(seen, (idsByLook.get(seen) ?? new Set()).add(id));
    }
  }
  const label = (id, name) => {
    if (name === id || nameOf(name) === null) {
      return idOf(id);
    }
    return idsByLook.get(look(name)).size > 1 ? `${isolated(name)} (${idOf(id)})` : isolated(name);
  };
  const labels = new Map([...names].map(([id, name]) => [id, label(id, name)]));
  return (id) => labels.get(id) ?? idOf(id);
}

/** The same for a fight's actors. One that was erased has lost its name and its player, and must not pass for a bot. */
export function namingActors(actors) {
  const name = naming(actors.map((one) => [one.actor, one.name]));
  const erased = new Map(
    actors.filter((one) => one.erased).map((one) => [one.actor, one.owner ? " (erased)" : " (erased player)"]),
  );
  return (id) => name(id) + (erased.get(id) ?? "");
}

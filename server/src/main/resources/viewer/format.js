// Numbers, times and events as words.

import { apart, isolated } from "./names.js";

const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const precise = new Intl.NumberFormat("en", { maximumFractionDigits: 9 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const TIME_FINDINGS = [
  "early-tick",
  "late-tick",
  "early-expiry",
  "overdue",
  "cut-short",
  "skipped-cost",
  "unbacked-effect",
  "time-reversed",
  "wrong-duration",
];

const writtenWith = (format) => (value) => (typeof value === "number" ? format.format(value) : (value ?? "–"));

export const number = writtenWith(rounded);
export const short = (value) => compact.format(value);
export const percent = (share) => `${rounded.format(Math.round(share * 1000) / 10)}%`;

/** Rounded down, so that 100% means all. */
export const wholePercent = (part, all) => `${Math.floor((100 * part) / all)}%`;

/** Every digit that the ledger gave, for where the arithmetic has to add up. */
export const exact = writtenWith(precise);

export function clock(seconds, digits = 3) {
  const whole = Number(seconds.toFixed(digits));
  const rest = (whole % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, "0");
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes}:${rest}`
    : `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, "0")}:${rest}`;
}

export const started = ({ startedAt }) => (startedAt ? `${startedAt.slice(0, 16).replace("T", " ")} UTC` : "–");

export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

/** The parts that are there, with dots between. */
export const dotted = (...parts) => parts.filter(Boolean).map(apart).join(" · ");

export const stacked = (name, stacks) => (stacks > 1 ? `${isolated(name)} ×${stacks}` : isolated(name));

export const subjectOf = (finding) =>
  dotted(...new Set([finding.effect, finding.ability, finding.attribute, finding.detail]));

/** An event's damage and healing. */
export const impactsOf = (event) => (event.writes ?? []).filter((write) => write.flow && write.amount > 0);

/** A finding's expected or claimed value, with its unit. */
export function claim(finding, value) {
  const isTime = TIME_FINDINGS.includes(finding.kind) || finding.detail === "cooldown";
  return value == null ? "–" : exact(value) + (isTime ? " s" : "");
}

/** Its type, or the command's where that says more: a `set` and a `sync` are both a Written. */
export const kindOf = ({ type, command }) =>
  type === "Written" && ["set", "sync"].includes(command?.type) ? command.type : type;

/** What an event did, in a line. */
export function describe(event) {
  const subject = event.signal ?? event.kind ?? event.effect ?? event.ability ?? event.attribute ?? event.archetype;
  const parts = [event.cue ? `${subject} ${event.cue}` : subject, event.reason];
  if (event.claimed != null) {
    parts.push(`expected ${claim(event, event.expected)}, claimed ${claim(event, event.claimed)}`);
  }
  parts.push(...impactsOf(event).map((write) => `${number(write.amount)} ${write.attribute}`));
  if (event.type !== "ActorSpawned") {
    parts.push(...(event.changes ?? []).map((change) => `${change.attribute} → ${number(change.current)}`));
  }
  parts.push(...(event.looseTags ?? []).map((held) => `${held.tag} ×${held.count}`));
  return dotted(...parts);
}

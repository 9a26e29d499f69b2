// Whether a match is over, under way or stuck, how it is kept, and whether the page still hears of it.

import { clock } from "./format.js";
import { failure, pill, tags } from "./ui.js";

const { a, div, h1, p, span } = tags;
const IN_THE_ARCHIVE = new Map([
  ["whole", ["archived", "", "All of it is in the archive."]],
  ["part", ["partly archived", "", "Its earlier events are in the archive."]],
  ["cut-short", ["archived", "", "All that is left of it is in the archive."]],
]);

const isCutShort = (match) => match.archived === "cut-short";

/** A file that was saved mid-match is open, and will stay as it is. So will a match whose end was lost. */
export const isLive = (match) => match.status === "open" && !match.partial && !isCutShort(match);

export function statusOf(match) {
  return span(
    { class: "standing" },
    progressOf(match),
    IN_THE_ARCHIVE.has(match.archived) && pill(...IN_THE_ARCHIVE.get(match.archived)),
    match.held && pill("held", "warning", "It is under a hold, so it neither expires nor can be erased."),
    match.heldUnknown && pill("hold unknown", "warning", "The archive has not said whether it is under a hold."),
    match.erased && pill("player erased", "", "A player's id and names have been erased from it."),
  );
}

function progressOf(match) {
  if (isLive(match)) {
    return match.gap ? pill(`waiting for command ${match.gap}`, "warning") : pill("live", "live");
  }
  return match.status === "ended" ? pill("ended") : pill(isCutShort(match) ? "cut short" : "partial", "warning");
}

/** The server's message says when and why. */
export function deleted(error) {
  return div(
    { class: "card deleted" },
    h1(null, "This match was deleted"),
    p(null, error.message),
    a({ href: "#" }, "All matches"),
  );
}

/** Whatever keeps the page from showing the whole match as it is now. `news` is the answer that follows its status. */
export function warnings(status, news) {
  const warning = (text) => p({ class: "notice warning", role: "status" }, text);
  const stop = `${clock(status.t)}, after event ${status.seq}`;
  return div(
    { class: "warnings" },
    status.partial &&
      warning(`This file was saved before the match ended. It stops at ${stop}, and so do all its figures.`),
    isCutShort(status) &&
      warning(
        `The rest of this match was lost before it was archived. It stops at ${stop}, and so do all its figures.`,
      ),
    status.gap &&
      warning(
        `Command ${status.gap} has not arrived. Later ones${status.highestSeq ? `, up to ${status.highestSeq},` : ""} wait for it, so the match is stuck at ${stop}.`,
      ),
    failure(news, `No news since ${stop}. `) ||
      (news.late && warning(`No news since ${stop}. The server is slow to answer.`)),
  );
}

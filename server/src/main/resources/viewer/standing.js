// Whether a match is over, under way or stuck, and whether the page still hears of it.

import { clock } from "./format.js";
import { failure, pill, tags } from "./ui.js";

const { div, p } = tags;

/** A file that was saved mid-match is open, and will stay as it is. */
export const isLive = (match) => match.status === "open" && !match.partial;

export function statusOf(match) {
  if (!isLive(match)) {
    return match.partial ? pill("partial", "warning") : pill("ended");
  }
  return match.gap ? pill(`waiting for command ${match.gap}`, "warning") : pill("live", "live");
}

/** Whatever keeps the page from showing the whole match as it is now. `news` is the answer that follows its status. */
export function warnings(status, news) {
  const warning = (text) => p({ class: "notice warning", role: "status" }, text);
  const stop = `${clock(status.t)}, after event ${status.seq}`;
  return div(
    { class: "warnings" },
    status.partial &&
      warning(`This file was saved before the match ended. It stops at ${stop}, and so do all its figures.`),
    status.gap &&
      warning(
        `Command ${status.gap} has not arrived. Later ones${status.highestSeq ? `, up to ${status.highestSeq},` : ""} wait for it, so the match is stuck at ${stop}.`,
      ),
    failure(news, `No news since ${stop}. `) ||
      (news.late && warning(`No news since ${stop}. The server is slow to answer.`)),
  );
}

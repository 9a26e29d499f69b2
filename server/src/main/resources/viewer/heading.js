// A fight's name and standing, and what can be done with the whole of it.

import { request } from "./api.js";
import { count, dotted } from "./format.js";
import { rulesOf } from "./matches.js";
import { idOf, nameOf } from "./names.js";
import { statusOf } from "./standing.js";
import { token } from "./token.js";
import { pill, tags } from "./ui.js";

const { a, button, h1, span } = tags;

export function heading({ status, ask, verify }, outOfTouch) {
  const name = `${status.match}.fight`;
  return [
    h1(null, nameOf(status.name) ?? idOf(status.match)),
    outOfTouch ? pill("out of touch", "warning") : statusOf(status),
    span(
      { class: "muted grow" },
      dotted(nameOf(status.name) && idOf(status.match), rulesOf(status), count(status.seq, "event")),
    ),
    button({ type: "button", onClick: verify }, "Verify"),
    a(
      {
        class: "button",
        href: ask("fight"),
        download: name,
        onClick: token() === null ? null : (event) => download(event, name),
      },
      "Download",
    ),
  ];
}

// A plain link cannot send the token.
async function download(event, name) {
  event.preventDefault();
  try {
    const file = await (await request(event.currentTarget.href)).blob();
    const save = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    save.click();
    URL.revokeObjectURL(save.href);
  } catch (error) {
    alert(error.message);
  }
}

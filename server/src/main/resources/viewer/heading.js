// A fight's name and standing, and what can be done with the whole of it.

import { hasToken, request } from "./api.js";
import { count, dotted } from "./format.js";
import { rulesOf, statusOf } from "./matches.js";
import { tags } from "./ui.js";

const { a, button, h1, span } = tags;

export function heading({ status, change, ask }) {
  const name = `${status.match}.fight`;
  return [
    h1(null, status.name ?? status.match),
    statusOf(status),
    span({ class: "muted grow" }, dotted(status.name && status.match, rulesOf(status), count(status.seq, "event"))),
    button({ type: "button", onClick: () => change({ pick: "verify" }) }, "Verify"),
    a(
      {
        class: "button",
        href: ask("fight"),
        download: name,
        onClick: hasToken() ? (event) => download(event, name) : null,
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

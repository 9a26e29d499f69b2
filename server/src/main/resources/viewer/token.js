// The reader's token. Each tab keeps its own copy, and a new tab gets one from those that are open, so it goes with the last.

import { tags } from "./ui.js";

const { button, form, h1, input, label, main, p } = tags;
// A proxy may serve several ledgers from one origin.
const KEY = `effect-ledger-token ${new URL(".", location).pathname}`;
const AS_IN_A_HEADER = /^(authorization:\s*)?bearer\s+/i;
const otherTabs = new BroadcastChannel(KEY);

export const token = () => sessionStorage.getItem(KEY);
export const dropToken = () => sessionStorage.removeItem(KEY);

function keep(given) {
  sessionStorage.setItem(KEY, given);
  window.dispatchEvent(new Event("token-given"));
}

function forget() {
  dropToken();
  location.reload();
}

otherTabs.onmessage = ({ data }) => {
  if (token() === null) {
    data.token && keep(data.token);
  } else if (data.wanted) {
    otherTabs.postMessage({ token: token() });
  } else if (data.forget) {
    forget();
  }
};
if (token() === null) {
  otherTabs.postMessage({ wanted: true });
}

export function forgetButton() {
  const onClick = () => {
    otherTabs.postMessage({ forget: true });
    forget();
  };
  return token() !== null && button({ type: "button", onClick, title: "In every tab" }, "Forget token");
}

export function tokenForm(why) {
  const onSubmit = (event) => {
    event.preventDefault();
    keep(event.target.elements.token.value.trim().replace(AS_IN_A_HEADER, ""));
  };
  return main(
    { class: "page" },
    form(
      { class: "card token", onSubmit },
      h1(null, "This ledger needs a token"),
      p({ class: "muted" }, "Use one with the right to read. It is kept until you close this ledger's last tab."),
      why && p({ class: "notice error", role: "alert" }, why),
      label(
        null,
        "Token",
        input({ name: "token", type: "password", required: true, autofocus: true, pattern: "\\s*[!-~][ -~]*\\s*" }),
      ),
      button({ type: "submit", class: "primary" }, "Open"),
    ),
  );
}

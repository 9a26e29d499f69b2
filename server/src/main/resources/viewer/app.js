import { addressOf, useView } from "./address.js";
import { Fight } from "./fight.js";
import { dotted } from "./format.js";
import { Matches } from "./matches.js";
import { Player } from "./player.js";
import { Suspects } from "./suspects.js";
import { useTheme } from "./theme.js";
import { forgetButton, tokenForm } from "./token.js";
import { Fragment, h, render, tags, useEffect, useState } from "./ui.js";

const { a, header, img, nav } = tags;

function App() {
  const [view, change] = useView();
  const [theme, themeButton] = useTheme();
  const [refusal, setRefusal] = useState(null);
  useEffect(() => window.addEventListener("token-needed", (event) => setRefusal({ why: event.detail })), []);
  useEffect(() => window.addEventListener("token-given", () => setRefusal(null)), []);
  // A token that is bound to other matches than this one still opens those.
  useEffect(() => window.addEventListener("hashchange", () => setRefusal(null)), []);
  useEffect(() => {
    document.title = dotted(view.match ?? view.about, "Effect Ledger");
  }, [view.match, view.about]);

  const masthead = (...middle) =>
    header(
      { class: "masthead" },
      a({ href: "#", class: "brand" }, img({ src: "icon.svg", alt: "" }), "Effect Ledger"),
      ...middle,
      forgetButton(),
      themeButton,
    );
  if (refusal === null && view.match !== null) {
    return h(Fight, { key: view.match, view, change, theme, masthead });
  }
  const page = refusal ? tokenForm(refusal.why) : pageOf(view, change);
  const pages = nav(
    { class: "pages grow" },
    a({ href: "#" }, "Matches"),
    a({ href: addressOf({ page: "suspects" }) }, "Suspects"),
  );
  return h(Fragment, null, masthead(pages), page);
}

function pageOf(view, change) {
  if (view.about) {
    return h(Player, { key: view.about, player: view.about });
  }
  return h(view.page === "suspects" ? Suspects : Matches, { view, change });
}

render(h(App), document.body);

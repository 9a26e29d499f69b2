// Light and dark: the system's choice, until the button overrides it.

import { tags, useEffect, useState } from "./ui.js";

const KEY = "effect-ledger-theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const theme = localStorage.getItem(KEY) ?? (systemDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  return theme;
}

export function useTheme() {
  const [theme, setTheme] = useState(applyTheme);
  useEffect(() => systemDark.addEventListener("change", () => setTheme(applyTheme())), []);
  const other = theme === "dark" ? "light" : "dark";
  const onClick = () => {
    localStorage.setItem(KEY, other);
    setTheme(applyTheme());
  };
  return [
    theme,
    tags.button(
      { type: "button", onClick, "aria-label": `Use the ${other} theme`, title: `Use the ${other} theme` },
      "◐",
    ),
  ];
}

/** A canvas cannot use CSS variables, so it asks for their values. */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

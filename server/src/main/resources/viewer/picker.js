// A searchable list of things to tick, in a drop-down.

import { longList } from "./long-list.js";
import { tags, useEffect, useRef, useState } from "./ui.js";

const { details, div, input, label, summary } = tags;
const CHOICES_LISTED = 150;

/** With nothing asked for, the server has chosen. Where some are `unlisted`, a whole id can be typed. */
export function Picker({ title, all, name, chosen, asked, most, unlisted = 0, onChoose }) {
  const [search, setSearch] = useState("");
  const [open, setOpen] = useState(false);
  const self = useRef();
  useEffect(() => {
    const leave = (event) => {
      if (!self.current.contains(event.target)) {
        self.current.open = false;
      }
    };
    // It closes this alone: it neither clears the search nor closes an explanation.
    const onEscape = (event) => {
      if (event.key === "Escape" && self.current.open) {
        event.preventDefault();
        event.stopPropagation();
        self.current.open = false;
        self.current.querySelector("summary").focus();
      }
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    document.addEventListener("pointerdown", leave, options);
    document.addEventListener("focusin", leave, options);
    document.addEventListener("keydown", onEscape, options);
    return () => listening.abort();
  }, []);
  const ticked = asked.length > 0 ? asked : chosen;
  const toggle = (item) =>
    onChoose(ticked.includes(item) ? ticked.filter((other) => other !== item) : [...ticked, item]);
  const typed = unlisted > 0 && search ? [search] : [];
  const fitting = (open ? [...new Set([...all, ...ticked, ...typed])] : []).filter((item) =>
    `${name(item)} ${item}`.toLowerCase().includes(search.toLowerCase()),
  );
  const choice = (item) =>
    label(
      { key: item, title: item },
      input({
        type: "checkbox",
        checked: ticked.includes(item),
        disabled: ticked.length >= most && !ticked.includes(item),
        onChange: () => toggle(item),
      }),
      item === search && !all.includes(item) ? `Whoever has the id ${name(item)}` : name(item),
    );
  return details(
    { class: "picker", ref: self, onToggle: (event) => setOpen(event.target.open) },
    summary({ class: "button" }, `${title} ${ticked.length}/${all.length + unlisted}`),
    div(
      { class: "card" },
      input({
        type: "search",
        placeholder: "Search",
        "aria-label": `Search ${title}`,
        onInput: (event) => setSearch(event.target.value.trim()),
      }),
      longList({
        rows: fitting,
        draw: (items) => items.map(choice),
        noun: "choices",
        step: CHOICES_LISTED,
      }),
    ),
  );
}

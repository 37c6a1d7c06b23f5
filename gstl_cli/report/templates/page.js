"use strict";

const ROWS_AT_FIRST = 25;
const lists = new WeakMap();

/** Text as a search sees it: without capitals, accents or curly apostrophes. */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
}

/** A table that can be sorted and searched. Each of its bodies is one row. */
class List {
  constructor(section) {
    this.table = section.querySelector("table");
    this.search = section.querySelector("input");
    this.status = section.querySelector("[role=status]");
    this.more = section.querySelector(".more");
    this.rows = [...this.table.tBodies];
    this.limit = ROWS_AT_FIRST;

    this.search.addEventListener("input", () => this.filter());
    this.more.addEventListener("click", () => {
      this.limit = Infinity;
      const next = this.matches().find((row) => row.hidden);
      this.filter();
      next.querySelector("button, a").focus();
    });
    for (const button of this.table.tHead.querySelectorAll("button")) {
      button.addEventListener("click", () => this.sort(button.parentNode, button.dataset.first));
    }
    this.filter();
  }

  matches() {
    const terms = fold(this.search.value).trim().split(/\s+/);
    return [...this.table.tBodies].filter((row) => {
      const text = fold(row.dataset.find);
      return terms.every((term) => text.includes(term));
    });
  }

  filter() {
    const matches = this.matches();
    const shown = new Set(matches.slice(0, this.limit));
    for (const row of this.rows) row.hidden = !shown.has(row);
    this.more.hidden = shown.size === matches.length;
    this.status.textContent = shown.size
      ? `Showing ${shown.size} of ${this.rows.length}.`
      : this.status.dataset.nothing;
  }

  sort(heading, first) {
    const opposite = { ascending: "descending", descending: "ascending" };
    const direction = opposite[heading.getAttribute("aria-sort")] ?? first;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction);

    const sign = direction === "ascending" ? 1 : -1;
    const cell = (row) => row.rows[0].cells[heading.cellIndex];
    const compare = (a, b) =>
      "value" in a.dataset
        ? a.dataset.value - b.dataset.value
        : a.firstChild.textContent.localeCompare(b.firstChild.textContent);
    this.table.append(...[...this.rows].sort((a, b) => sign * compare(cell(a), cell(b))));
    this.filter();
  }

  reveal(row) {
    if (!row.hidden) return;
    this.search.value = "";
    this.limit = Math.max(this.limit, this.matches().indexOf(row) + 1);
    this.filter();
  }
}

function setOpen(row, open) {
  row.classList.toggle("open", open);
  row.querySelector("button").setAttribute("aria-expanded", open);
}

/** Show the text, and open the word, that the address names. */
function follow() {
  const target = document.getElementById(location.hash.slice(1));
  const article = target?.closest("article") ?? document.querySelector("article");
  const arriving = article.hidden;
  for (const other of document.querySelectorAll("article")) other.hidden = other !== article;
  for (const section of article.querySelectorAll(".list")) {
    if (!lists.has(section)) lists.set(section, new List(section));
  }
  if (target?.matches("tbody")) {
    lists.get(target.closest(".list")).reveal(target);
    setOpen(target, true);
    target.querySelector("button").focus({ preventScroll: true });
    target.scrollIntoView({ block: "nearest" });
  } else if (arriving) {
    article.querySelector("h1").focus({ preventScroll: true });
    if (target) scrollTo(0, 0);
  }
}

addEventListener("hashchange", follow);

addEventListener("click", (event) => {
  const row = event.target.closest(".ranking tbody tr:first-child")?.parentNode;
  if (row) {
    const open = !row.classList.contains("open");
    setOpen(row, open);
    // The address then leads a colleague to this word.
    history.replaceState(null, "", `#${open ? row.id : row.closest("article").id}`);
  } else if (event.target.closest("a")?.getAttribute("href") === location.hash) {
    event.preventDefault();
    follow();
  }
});

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    document.querySelector("article:not([hidden]) input").focus();
  }
});

const theme = document.getElementById("theme");
theme.setAttribute("aria-pressed", matchMedia("(prefers-color-scheme: dark)").matches);
theme.addEventListener("click", () => {
  const dark = theme.getAttribute("aria-pressed") !== "true";
  theme.setAttribute("aria-pressed", dark);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
});

follow();

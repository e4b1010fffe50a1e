"use strict";
// Searches `entries`, which entries.js declares. All text reaches the page as textContent.
(() => {
  const maxResults = 30;
  const box = document.getElementById("search-box");
  const results = document.getElementById("search-results");

  // score is 0 unless every word is in the entry. Titles and file names count most, and a page more than a part of one.
  function score(entry, words) {
    const title = entry.title.toLowerCase();
    const file = entry.file?.toLowerCase();
    const text = `${entry.kind} ${entry.text}`.toLowerCase();
    let sum = file ? 3 : 0;
    for (const word of words) {
      if (title === word || file === word) sum += 10;
      else if (title.includes(word)) sum += 6;
      else if (text.includes(word)) sum += 1;
      else return 0;
    }
    return sum;
  }

  function element(tag, text) {
    return Object.assign(document.createElement(tag), { textContent: text });
  }

  function row(entry, word) {
    const from = entry.text.lastIndexOf(" ", entry.text.toLowerCase().indexOf(word) - 20) + 1;
    const link = element("a", "");
    link.href = document.documentElement.dataset.root + entry.url;
    link.append(element("b", entry.title), " ", element("small", entry.kind));
    link.append(element("span", (from ? "…" : "") + entry.text.slice(from, from + 120)));
    return link;
  }

  function search() {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    results.hidden = words.length === 0;
    if (results.hidden) return;
    const rows = entries
      .map((entry) => ({ entry, points: score(entry, words) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .slice(0, maxResults)
      .map(({ entry }) => row(entry, words[0]));
    results.replaceChildren(...(rows.length ? rows : [element("p", "Nothing matches.")]));
  }

  box.addEventListener("input", search);
  box.addEventListener("focus", search);
  // Safari does not focus a link that is clicked, so the results would close under the pointer.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  results.addEventListener("click", () => (results.hidden = true));
  box.parentElement.addEventListener("focusout", (event) => {
    if (!box.parentElement.contains(event.relatedTarget)) results.hidden = true;
  });
  addEventListener("keydown", (event) => {
    const stops = [box, ...results.querySelectorAll("a")];
    const at = stops.indexOf(document.activeElement);
    if (event.key === "/" && at !== 0) box.focus();
    else if (results.hidden || at < 0) return;
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") results.hidden = true;
    else return;
    event.preventDefault();
  });
})();

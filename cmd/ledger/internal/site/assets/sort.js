"use strict";
// Sorts a table by the heading that is pressed: up, then down, then back to the file's order. Empty cells always go last.
for (const table of document.querySelectorAll("table.sortable")) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headings = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const keyOf = (cell) => ({ text: cell.textContent, number: cell.dataset.number, rank: cell.dataset.number ? 0 : cell.textContent ? 1 : 2 });
  const compare = (a, b) => (a.number ? a.number - b.number : collator.compare(a.text, b.text));
  headings.forEach((heading, column) => {
    heading.querySelector("button").onclick = () => {
      const [order, sign] = { ascending: ["descending", -1], descending: [null, 0] }[heading.ariaSort] ?? ["ascending", 1];
      for (const other of headings) other.ariaSort = other === heading ? order : null;
      const keyed = rows.map((row) => ({ row, ...keyOf(row.cells[column]) }));
      if (order) keyed.sort((a, b) => a.rank - b.rank || sign * compare(a, b));
      body.replaceChildren(); // taking rows out one at a time is slow in a long table
      for (const { row } of keyed) body.append(row);
    };
  });
}

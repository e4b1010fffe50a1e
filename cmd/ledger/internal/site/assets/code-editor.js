"use strict";
// Edits one file. A text area with invisible text lies over a coloured copy, so selection, undo and input methods are the
// browser's own. All text reaches the page as textContent.
class CodeEditor {
  element = document.getElementById("code-editor").content.firstElementChild.cloneNode(true);
  #area = this.element.querySelector("textarea");
  #copy = this.element.querySelector(".code-copy");
  #highlighting = false;
  #highlight;

  // highlight returns a promise of each line's pieces. A table's file is given none.
  constructor(name, text, highlight) {
    this.name = this.#area.ariaLabel = name;
    this.#highlight = highlight;
    this.#area.addEventListener("input", () => this.#draw());
    this.#area.addEventListener("keydown", (event) => this.#keepIndent(event));
    this.text = text;
  }

  get text() { return this.#area.value; }

  set text(text) {
    this.#area.value = text;
    this.#draw();
  }

  // line is the number of the line that has the cursor.
  get line() { return this.text.slice(0, this.#area.selectionStart).split("\n").length; }

  goTo(line) {
    const start = this.text.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#area.setSelectionRange(start, start);
    this.element.scrollTo(0, (this.#copy.children[line - 1]?.offsetTop ?? 0) - 40);
  }

  focus() { this.#area.focus({ preventScroll: true }); }

  mark(marks) {
    for (const row of this.#copy.children) delete row.dataset.tone;
    for (const { line, tone } of marks) this.#copy.children[line - 1]?.setAttribute("data-tone", tone);
  }

  // lineAt returns the number of the line that a click in the margin hit, or 0.
  lineAt(event) { return [...this.#copy.children].indexOf(event.target) + 1; }

  #keepIndent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const indent = this.text.slice(0, this.#area.selectionStart).split("\n").at(-1).match(/^[ \t]*/)[0];
    // Only execCommand keeps the browser's undo.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }

  // #draw replaces the lines that have changed, and leaves the colours and marks of the others.
  #draw() {
    const lines = this.text.split("\n");
    const rows = [...this.#copy.children];
    let top = 0;
    while (top < rows.length && rows[top].textContent === lines[top]) top++;
    while (Math.min(rows.length, lines.length) > top && rows.at(-1).textContent === lines.at(-1)) rows.pop(), lines.pop();
    const added = document.createDocumentFragment();
    for (const line of lines.slice(top)) added.append(Object.assign(document.createElement("div"), { textContent: line }));
    for (const row of rows.slice(top)) row.remove();
    this.#copy.insertBefore(added, this.#copy.children[top] ?? null);
    this.colour();
  }

  async colour() {
    if (!this.#highlight || this.#highlighting) return;
    const text = this.text;
    this.#highlighting = true;
    // A run reports a problem with the engine. Here the text only stays plain.
    const lines = await this.#highlight(this.name, text).catch(() => null);
    this.#highlighting = false;
    if (!lines) return;
    if (text !== this.text) return this.colour();
    const span = ({ text, kind }) => (kind ? Object.assign(document.createElement("span"), { textContent: text, className: `t-${kind}` }) : text);
    [...this.#copy.children].forEach((row, i) => {
      row.replaceChildren();
      for (const piece of lines[i]) row.append(span(piece));
    });
  }
}

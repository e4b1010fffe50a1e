"use strict";
// Opens a button's sandbox in a dialog, where its files can be edited and run. Edits last until the page is left.
class Playground {
  static #engine = new EngineWorker();
  #dialog = document.getElementById("playground").content.firstElementChild.cloneNode(true);
  #output = this.#part(".output");
  #editors = [];
  #sandbox;
  #running; // a token for the run in hand

  constructor(sandbox) {
    this.#sandbox = sandbox;
    this.#part("h2").textContent = this.#dialog.ariaLabel = sandbox.title;
    for (const file of sandbox.files) if (!file.bytes) this.#addEditor(file);
    this.#part(".run").onclick = () => this.#play();
    this.#part(".explain").onclick = () => this.#explain(this.#shownPlays().line);
    this.#part(".stop").onclick = this.#dialog.onclose = () => this.#stop();
    this.#part(".reset").onclick = () => this.#reset();
    this.#part(".close").onclick = () => this.#dialog.close();
    this.#dialog.addEventListener("keydown", (event) => {
      event.stopPropagation(); // the page's own keys, such as "/", are text here
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#play();
    });
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    for (const editor of this.#editors.toReversed()) this.#show(editor);
    for (const [name, line] of Object.entries(sandbox.show)) if (this.#editor(name)) this.#show(this.#editor(name), line);
    this.#play();
  }

  reopen() { this.#dialog.showModal(); }

  #part(selector) { return this.#dialog.querySelector(selector); }

  #editor(name) { return this.#editors.find((editor) => editor.name === name); }

  #plays() { return this.#editors.filter((editor) => editor.name.endsWith(".play")); }

  #shownPlays() { return this.#plays().find((editor) => !editor.element.hidden); }

  #addEditor({ name, text }) {
    const highlight = /\.(ledger|play)$/.test(name) ? (...args) => Playground.#engine.call("highlight", args) : undefined;
    const editor = new CodeEditor(name, text, highlight);
    const pane = this.#part(name.endsWith(".play") ? ".pane.plays" : ".pane.rules");
    editor.tab = Object.assign(document.createElement("button"), { textContent: name, onclick: () => this.#show(editor) });
    if (name.endsWith(".play")) editor.element.onclick = (event) => editor.lineAt(event) && this.#explain(editor.lineAt(event));
    pane.querySelector(".tabs").append(editor.tab);
    pane.append(editor.element);
    this.#editors.push(editor);
  }

  #show(shown, line) {
    for (const editor of this.#editors) {
      if (editor.element.parentElement === shown.element.parentElement) editor.tab.ariaPressed = !(editor.element.hidden = editor !== shown);
    }
    if (line) shown.goTo(line);
  }

  #reset() {
    const original = (editor) => this.#sandbox.files.find((file) => file.name === editor.name).text;
    if (!confirm("Undo all your changes to these files?")) return;
    for (const editor of this.#editors) editor.text = original(editor);
    this.#play();
  }

  async #play() {
    const plays = this.#plays().map((editor) => editor.name);
    const marks = await this.#run(`ledger play ${plays.join(" ")}`, { plays });
    for (const editor of this.#editors) editor.mark(marks?.filter((mark) => mark.file === editor.name) ?? []);
  }

  #explain(line) {
    const { name } = this.#shownPlays();
    this.#run(`ledger explain ${name}:${line}`, { plays: [name], line });
  }

  #stop() {
    if (this.#running) Playground.#engine.stop("Stopped.");
  }

  async #run(command, request) {
    this.#stop();
    const run = (this.#running = {});
    const files = this.#sandbox.files.map((file) => (file.bytes ? file : { name: file.name, text: this.#editor(file.name).text }));
    this.#part(".command").textContent = `$ ${command}`;
    this.#output.replaceChildren();
    this.#setBusy(true);
    try {
      return await Playground.#engine.call("run", [JSON.stringify({ ...request, files })], (tone, text) => this.#print(tone, text));
    } catch (error) {
      if (this.#running === run) this.#print("bad", `${error.message}\n`);
    } finally {
      if (this.#running === run) this.#setBusy(false);
    }
  }

  #setBusy(busy) {
    if (!busy) this.#running = undefined;
    if (!busy && document.activeElement === this.#part(".stop")) this.#part(".run").focus();
    this.#output.ariaBusy = busy;
    this.#part(".stop").disabled = !busy;
  }

  // #print adds a part of the report, with each FILE:LINE as a link to that line.
  #print(tone, text) {
    const names = this.#editors.map((editor) => editor.name.replace(/[^\w\s]/g, "\\$&"));
    const place = new RegExp(`((?:${names.join("|")}):\\d+)`);
    const link = (words) => {
      const [, name, line] = words.match(/(.*):(\d+)/s);
      const onclick = (event) => {
        event.preventDefault();
        this.#show(this.#editor(name), Number(line));
        this.#editor(name).focus();
      };
      return Object.assign(document.createElement("a"), { href: "#", textContent: words, onclick });
    };
    const span = (className, words) => {
      const element = Object.assign(document.createElement("span"), { className });
      words.split(place).forEach((part, i) => element.append(i % 2 ? link(part) : part));
      return element;
    };
    const end = text.indexOf("\n");
    this.#output.append(span(tone, text.slice(0, end)), span("", text.slice(end)));
  }
}

for (const button of document.querySelectorAll("[data-sandbox]")) {
  let playground;
  button.hidden = false;
  button.onclick = () => (playground ? playground.reopen() : (playground = new Playground(JSON.parse(button.dataset.sandbox))));
}

"use strict";
// Adds a copy button to each listing and block of code. A browser offers the clipboard only to files and to https pages.
if (navigator.clipboard) {
  for (const holder of document.querySelectorAll("[data-copy], .prose pre, pre.commands")) {
    const text = holder.dataset.copy ?? holder.textContent;
    const button = Object.assign(document.createElement("button"), { className: "copy", ariaLive: "polite" });
    // The label is drawn by the style sheet, so that it is not part of any text that the reader selects.
    const label = (words) => (button.dataset.label = button.ariaLabel = words);
    const idle = holder.dataset.copy === undefined ? "Copy" : "Copy file";
    label(idle);
    button.addEventListener("click", async () => {
      label(await navigator.clipboard.writeText(text).then(() => "Copied", () => "Not copied"));
      setTimeout(label, 2000, idle);
    });
    if (holder.dataset.copy === undefined) {
      const frame = Object.assign(document.createElement("div"), { className: "copyable" });
      holder.replaceWith(frame);
      frame.append(holder, button);
    } else {
      holder.append(button);
    }
  }
}

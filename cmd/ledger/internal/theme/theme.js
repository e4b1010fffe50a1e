"use strict";
(() => {
  const root = document.documentElement;
  // A browser may refuse storage to a file, and then the choice lasts for this page only.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  root.style.colorScheme = stored((store) => store.getItem("ledger-theme")) ?? "";
  addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    const chosen = root.style.colorScheme;
    const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.style.colorScheme = dark ? "light" : "dark";
    stored((store) => store.setItem("ledger-theme", root.style.colorScheme));
  });
})();

// Finding in the bestiary, adding a line to a template's list, and printing a roster.
(() => {
  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-find]")) return;
    const words = target.value.toLowerCase().split(/\s+/);
    for (const row of document.querySelectorAll(".shelf li")) {
      const text = `${row.closest(".shelf").firstElementChild.textContent} ${row.textContent}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
    const lines = target.closest("[data-add-line]")?.closest("[data-lines]");
    if (!lines) return;
    const total = lines.querySelector("[name$=TOTAL_FORMS]");
    const blank = lines.querySelector("template");
    blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__prefix__", total.value++));
    blank.previousElementSibling.querySelector("select").focus();
  });
})();

// Finding in a list, telling times by the reader's own clock, and bringing a form's first error into view.
(() => {
  document.addEventListener("input", ({ target }) => {
    if (!target.dataset.filter) return;
    const wanted = target.value.trim().toLowerCase();
    for (const row of document.getElementById(target.dataset.filter).children) {
      row.hidden = !row.textContent.toLowerCase().includes(wanted);
    }
  });

  const style = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  function localise() {
    for (const time of document.querySelectorAll("time")) time.textContent = style.format(new Date(time.dateTime));
  }
  document.addEventListener("live:pushed", localise);
  localise();

  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.response?.status !== 422) return;
    const wrong = document.querySelector("main [aria-invalid]") ?? document.querySelector("main .errorlist");
    if (!wrong || document.getElementById("dialog").open) return;
    wrong.closest("details")?.setAttribute("open", "");
    wrong.scrollIntoView({ block: "center" });
    wrong.focus({ preventScroll: true });
  });
})();

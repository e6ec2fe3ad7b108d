// The rehearsal's dialog. The server plays for as long as the stream is open, so closing the stream cancels it.
(() => {
  const dialog = document.getElementById("dialog");
  const PATIENCE = 20_000; // The server speaks every five seconds.
  let shown, source, playing;
  const find = (selector) => shown.querySelector(selector);

  function listen(query = "") {
    source?.close();
    source = new EventSource(shown.dataset.stream + query);
    source.addEventListener("panels", ({ data }) => htmx.swap({ text: data, sourceElement: shown, target: shown, swap: "none" }));
    source.addEventListener("go", () => dialog.close());
  }

  // Afterwards a stream only says whether the fight has changed. Tabs in the background give theirs up.
  function rest() {
    source?.close();
    if (shown && !document.hidden) listen();
  }

  function stop(why) {
    if (!playing) return;
    playing = false;
    rest();
    if (why) find("[data-state]").textContent = why;
    const hadFocus = document.activeElement === find("[data-cancel]");
    find("[data-cancel]").hidden = true;
    find("[data-again]").hidden = false;
    if (hadFocus) find("[data-again]").focus({ preventScroll: true });
    find("[data-announce]").textContent = `${find("[data-state]").textContent} ${find("[data-headline]")?.textContent ?? ""}`;
  }

  function play() {
    playing = true;
    listen("&play=1");
    const mine = source;
    // One thing at a time, so that a late report cannot overwrite the word that it has stopped.
    let done = Promise.resolve();
    const next = (work) => (done = done.then(() => mine === source && work()).catch(console.error));
    const draw = (text) => next(() => htmx.swap({ text, sourceElement: shown, target: find("#rehearsal-results"), swap: "outerMorph" }));
    const end = (why) => {
      mine.close(); // Left to itself, the browser would connect again and start from nothing.
      next(() => stop(why));
    };
    mine.addEventListener("so-far", ({ data }) => draw(data));
    mine.addEventListener("last", ({ data }) => {
      draw(data);
      end();
    });
    const lost = () => end("The connection was lost.");
    mine.addEventListener("error", lost);
    // A browser gives no error for a stream that has gone silent, or that waits behind those of other tabs.
    let silence;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(lost, PATIENCE);
    };
    for (const name of ["so-far", "panels", "beat"]) mine.addEventListener(name, heard);
    heard();
    find("[data-cancel]").addEventListener("click", () => end("Cancelled."));
  }

  function follow() {
    const now = dialog.querySelector("#rehearsal");
    if (now === shown) return;
    source?.close();
    source = undefined;
    playing = false;
    if ((shown = now)) play();
  }

  new MutationObserver(follow).observe(dialog, { childList: true });
  follow(); // On a slow line, the dialog can be opened before this script has come.
  document.addEventListener("visibilitychange", () => playing || rest());
  addEventListener("pagehide", () => stop("Cancelled."));
})();

// Puts what the fight wants of this person in the tab's title.
// A tab in the background holds no stream, since browsers allow six. It hears from a tab that is in view; failing that,
// one of the background tabs asks the server and tells the rest.
(() => {
  const FIGHT_MS = 3000;
  const PEACE_MS = 15000;
  const TELLING_MS = 4000;
  const badge = document.getElementById("connection");
  const address = badge?.dataset.call;
  if (!address) return;

  const plain = document.title;
  const tabs = new BroadcastChannel(address);
  let known, timer;

  function show(news, grace = 0) {
    known = news;
    document.title = news.title ? `● ${news.title} · ${plain}` : plain;
    clearTimeout(timer);
    if (document.hidden) timer = setTimeout(ask, (news.fighting ? FIGHT_MS : PEACE_MS) + grace);
  }

  function onPage() {
    const { title, fighting } = document.getElementById("call").dataset;
    return { title, fighting: fighting !== undefined };
  }

  async function ask() {
    try {
      const response = await fetch(address, { redirect: "manual" });
      // He has been signed out, or removed.
      if (response.status === 404 || response.type === "opaqueredirect") return void (document.title = plain);
      const news = await response.json();
      if (!document.hidden) return;
      show(news);
      tabs.postMessage(news);
    } catch {
      show(known, PEACE_MS);
    }
  }

  function tell() {
    if (document.hidden || badge.matches(".is-lost")) return;
    show(onPage());
    tabs.postMessage(known);
  }

  // Whoever told it will tell it again before the grace is up.
  tabs.addEventListener("message", ({ data }) => document.hidden && show(data, TELLING_MS));
  document.addEventListener("live:pushed", tell);
  document.addEventListener("visibilitychange", () => show(known));
  setInterval(tell, TELLING_MS);
  show(onPage());
})();

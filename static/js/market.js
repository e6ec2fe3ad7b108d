// Narrows the market's shelves to what is typed in its Find box.
(() => {
  const box = document.getElementById("find-ware");
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function narrow() {
    const words = plain(box.value).split(/\s+/);
    for (const ware of document.querySelectorAll("[data-ware]")) {
      ware.hidden = !words.every((word) => plain(ware.dataset.ware).includes(word));
    }
    const shelves = [...document.querySelectorAll("#wares > section")];
    for (const shelf of shelves) shelf.hidden = box.value !== "" && !shelf.querySelector("[data-ware]:not([hidden])");
    document.getElementById("no-ware").hidden = shelves.some((shelf) => !shelf.hidden);
  }

  box.addEventListener("input", narrow);
  document.addEventListener("live:pushed", narrow);
})();

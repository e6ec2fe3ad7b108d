// Pressing a location on the body figure picks its wound; pressing again picks the next one there.
document.addEventListener("click", ({ target }) => {
  const location = target.closest(".wound-pick")?.dataset.location;
  if (!location) return;
  const wounds = [...target.closest(".wound-picker").querySelectorAll("input")].filter((input) => input.dataset.location === location);
  wounds[(wounds.findIndex((input) => input.checked) + 1) % wounds.length].click();
});

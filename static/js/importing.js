// The import page: refuses what is too large before sending it, and sends each mend as it is made.
(() => {
  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const form = ctx.sourceElement;
    if (form.id === "source") refuseIfTooLarge(event, form);
    if (form.id !== "review") return;
    // What the GM has not touched is the server's own reading, which must not come back as his word.
    for (const { name } of form.querySelectorAll("input, select")) if (!touched.has(name)) ctx.request.body.delete(name);
  });

  function refuseIfTooLarge(event, form) {
    const size = form.file.files[0]?.size ?? new Blob([form.text.value]).size;
    if (size <= Number(form.dataset.mostBytes)) return;
    event.preventDefault();
    const error = Object.assign(document.createElement("p"), { className: "errorlist nonfield", role: "alert" });
    error.textContent = form.dataset.tooLarge;
    form.querySelector(".errorlist")?.remove();
    form.querySelector(".form").prepend(error);
  }

  const touched = new Set();
  const review = document.getElementById("review");
  if (!review) return;

  review.addEventListener("input", ({ target }) => touched.add(target.name));
  review.addEventListener("change", ({ target }) => {
    touched.add(target.name);
    review.dispatchEvent(new Event("mended"));
  });

  // An answer tells of the form as it was sent. Whatever has been typed since must stand.
  htmx.registerExtension("mending", {
    htmx_before_morph_node(_, { oldNode, newNode }) {
      if (!oldNode.matches?.("input, select") || oldNode.name !== newNode.name || !touched.has(oldNode.name)) return true;
      if (oldNode.matches("select") && oldNode.textContent !== newNode.textContent) return true;
      for (const name of ["aria-invalid", "aria-describedby", "placeholder"]) {
        if (newNode.hasAttribute(name)) oldNode.setAttribute(name, newNode.getAttribute(name));
        else oldNode.removeAttribute(name);
      }
      return false;
    },
  });
})();

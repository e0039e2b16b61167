// Sends what is typed and clicked to Python, and shows what Python makes of it.

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "wb-widget wb-editor tex2jax_ignore mathjax_ignore";
  root.dataset.lmSuppressShortcuts = "true";
  root.innerHTML = model.get("frame");

  const control = (name) => root.querySelector(`[name="${name}"]`);
  const fields = () =>
    Object.fromEntries([...root.querySelectorAll("[name]")].map((c) => [c.name, c.value]));
  let card; // the one that the fields show
  let adding = false;

  const showParts = () => {
    for (const [name, html] of Object.entries(model.get("parts"))) {
      show(root.querySelector(`[data-part="${name}"]`), html);
    }
  };
  // Typing runs ahead of Python's answers, so they must not overwrite the fields being typed in.
  const showForm = () => {
    const form = model.get("form");
    if (form.card === card && root.contains(document.activeElement)) return;
    card = form.card;
    for (const typed of root.querySelectorAll(".wb-fields [name]")) typed.value = form[typed.name];
    requestAnimationFrame(() => revealChosen(root));
    if (adding) {
      control("name").focus({ preventScroll: true });
      control("name").select();
      adding = false;
    }
  };

  root.addEventListener("input", ({ target }) => {
    if (target.closest(".wb-fields")) model.send({ action: "type", card, fields: fields() });
  });
  root.addEventListener("click", ({ target }) => {
    const asked = target.closest("[data-action]")?.dataset;
    if (!asked) return;
    adding = asked.action === "add";
    model.send({ ...asked, card: Number(asked.card ?? card), fields: fields() });
  });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    if (event.shiftKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The save button may still be disabled by a fault that the last keystrokes have mended.
    if (event.target.name === "file") model.send({ action: "save", card, fields: fields() });
    else control("text").focus();
  });
  model.on("change:parts", showParts);
  model.on("change:form", showForm);
  showParts();
  showForm();
  return watchKernel(root, model, () => model.get("autosaves"));
}

// Scrolls the list, and not the notebook.
function revealChosen(root) {
  const list = root.querySelector('[data-part="list"]');
  const entry = list.querySelector("[aria-current]").getBoundingClientRect();
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.max(0, entry.bottom + 2 - bottom) + Math.min(0, entry.top - top);
}

export default { render };

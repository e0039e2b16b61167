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
  let focusNext = null; // the field to type in, once Python has chosen another card

  const showParts = () => {
    for (const [name, html] of Object.entries(model.get("parts"))) {
      const part = root.querySelector(`[data-part="${name}"]`);
      if (part) show(part, html);
    }
  };
  // Typing runs ahead of Python's answers, so they must not overwrite the fields being typed in.
  const showForm = () => {
    const form = model.get("form");
    if (form.card === card && root.contains(document.activeElement)) return;
    card = form.card;
    for (const typed of root.querySelectorAll(".wb-fields [name]")) typed.value = form[typed.name];
    requestAnimationFrame(() => revealChosen(root));
    focusNext?.focus({ preventScroll: true });
    if (focusNext?.name === "name") focusNext.select();
    focusNext = null;
  };

  root.addEventListener("input", ({ target }) => {
    if (target.closest(".wb-fields")) model.send({ action: "type", card, fields: fields() });
  });
  root.addEventListener("click", ({ target }) => {
    const logic = target.closest("[data-logic]")?.dataset.logic;
    if (logic !== undefined) retype(control("logic"), logic);
    const asked = target.closest("[data-action]")?.dataset;
    if (!asked) return;
    focusNext = { add: control("name"), next: control("logic") }[asked.action];
    model.send({ ...asked, card: Number(asked.card ?? card), fields: fields() });
  });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (!event.target.matches("input, [name=logic], [name=art]")) return;
    event.preventDefault();
    // The save button may still be disabled by a fault that the last keystrokes have mended.
    if (event.target.name === "file") model.send({ action: "save", card, fields: fields() });
    else if (event.target.name === "logic") root.querySelector('[data-action="next"]')?.focus();
    else if (event.target.closest(".wb-wanted")) root.querySelector('[data-action="tune"]').click();
    else control("text").focus();
  });
  model.on("change:parts", showParts);
  model.on("change:form", showForm);
  showParts();
  showForm();
  return watchKernel(root, model, () => model.get("autosaves"));
}

// Replaces a field's text as typing would, so that Ctrl+Z brings the old text back.
function retype(field, text) {
  field.focus({ preventScroll: true });
  field.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

// Scrolls the list, and not the notebook.
function revealChosen(root) {
  const list = root.querySelector('[data-part="list"]');
  const entry = list.querySelector("[aria-current]").getBoundingClientRect();
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.max(0, entry.bottom + 2 - bottom) + Math.min(0, entry.top - top);
}

export default { render };

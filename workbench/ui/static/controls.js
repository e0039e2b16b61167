// Sends what is done with buttons, fields and their keys. Each names its action in `data-do`.

const CONTROLS = "input, select, textarea";
const KEEP_AFTER = 1000; // milliseconds without typing, for a field with `data-live`

// `pending` collects the controls and forms whose change Python has yet to answer.
function watchControls(root, listen, send, pending) {
  const actionOf = (element) => JSON.parse(element.dataset.do);
  const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);

  listen(root, "click", ({ target }) => {
    const button = target.closest("button[type=button]");
    if (button?.dataset.do) send(actionOf(button));
  });
  listen(root, "change", ({ target }) => {
    if (!target.dataset.do || target.type === "search") return;
    pending.add(target);
    send([...actionOf(target), valueOf(target)]);
  });
  let timer;
  listen(root, "input", ({ target }) => {
    clearTimeout(timer);
    const keep = () => target.isConnected && send([...actionOf(target), target.value]);
    if (target.dataset.live) timer = setTimeout(keep, KEEP_AFTER);
    if (target.dataset.do && target.type === "search") send([...actionOf(target), target.value]);
  });
  listen(root, "submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const named = [...form.querySelectorAll(CONTROLS)].filter((control) => control.name);
    if (form.dataset.clears) pending.add(form);
    const submitter = event.submitter ?? form.querySelector("[type=submit]");
    send(actionOf(submitter), Object.fromEntries(named.map((c) => [c.name, valueOf(c)])));
  });
  listen(root, "keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typing = event.target.matches("textarea, input:not([type=checkbox]), select");
    if (typing && event.key !== "Escape") return;
    const button = root.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]:enabled`);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat || button.dataset.repeats) button.click();
  });
}

// Once Python has answered, controls show what it said. A form that it refused keeps its text.
function settle(pending, failed) {
  for (const element of pending) {
    if (runsAhead(element)) continue;
    if (element.matches(CONTROLS)) revert(element);
    else if (!failed) element.reset();
  }
  pending.clear();
}

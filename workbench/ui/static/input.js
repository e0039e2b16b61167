// What Enter, a double click and a held key do in all our widgets, wherever they are on the page.
// A control with `data-repeats`, such as Undo, acts on every click and for as long as its key is held.

const OUR_WIDGETS = ".wb-widget, .wb-analysis";
const REPEATING = "[data-repeats], input, select, textarea, label, summary";

function ignoreRepeat(event) {
  event.preventDefault();
  event.stopPropagation();
}

function guardInput(page) {
  const listen = (name, handler, capture) =>
    page.addEventListener(name, (e) => e.target.closest(OUR_WIDGETS) && handler(e), capture);

  const onClick = (event) => {
    if (event.detail > 1 && !event.target.closest(REPEATING)) ignoreRepeat(event);
  };
  const onHeldKey = (event) => {
    const presses = event.key === "Enter" || (event.key === " " && !event.target.matches("input"));
    if (event.repeat && presses && !event.target.matches("[data-repeats], textarea")) {
      ignoreRepeat(event);
    }
  };
  // Once JupyterLab has seen Enter in a cell, it cancels the new line or the form's submission.
  const onEnter = (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (event.key === "Enter" && (!modified || event.target.matches("textarea"))) {
      event.stopPropagation();
    }
  };
  listen("click", onClick, true);
  listen("keydown", onHeldKey, true);
  listen("keydown", onEnter, false);
}

// Each widget brings its own copy of this script.
if (!document.body.dataset.wbInputGuarded) {
  document.body.dataset.wbInputGuarded = "true";
  guardInput(document.body);
}

// Adds the cell that Python sends after a click on "To notebook".

const MOST_LINES = 20; // longer code is folded, or it would push its picture out of sight

// Returns false if the notebook has that cell already. `added` holds the ids of this view's cells.
function insertCell(notebook, root, { code, output }, added) {
  const { cells } = notebook;
  if (cells.some((cell) => added.has(cell.id) && cell.getSource() === code)) return false;
  // A bench may also be shown outside the notebook, in a view of its own.
  const own = root.closest(".jp-Cell")?.dataset.windowedListIndex ?? cells.length - 1;
  const after = Math.max(own, cells.findLastIndex((cell) => added.has(cell.id)));
  const outputs = output ? [{ output_type: "display_data", data: output, metadata: {} }] : [];
  const folded = output && code.split("\n").length > MOST_LINES;
  const metadata = { trusted: true, ...(folded && { jupyter: { source_hidden: true } }) };
  const cell = { cell_type: "code", source: code, outputs, metadata };
  added.add(notebook.insertCell(after + 1, cell).id);
  return true;
}

function watchNotebookButton(root, listen, model, send) {
  const added = new Set();
  let asked = false; // every view of the bench is sent the cell
  listen(root, "click", ({ target }) => (asked ||= Boolean(target.closest("[data-adds-cell]"))));
  model.on("msg:custom", ({ cell }) => {
    if (!cell || !asked) return;
    asked = false;
    // Only JupyterLab and Jupyter Notebook let a widget reach its notebook.
    const notebook = model.widget_manager?.context?.model;
    if (!notebook?.sharedModel?.insertCell || notebook.readOnly) send(["cell.offer_to_copy"]);
    else send(["cell.added", insertCell(notebook.sharedModel, root, cell, added)]);
  });
}

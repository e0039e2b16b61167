// Says so when the Python behind a widget has gone, which would otherwise look like a long wait.

const CHECK_EVERY = 1000; // milliseconds

// A restart, a crash and a shutdown each send different signals, so this looks at the result.
function kernelTrouble(model) {
  const manager = model.widget_manager;
  if (!manager || !("kernel" in manager)) return null; // not JupyterLab or Voilà
  // anywidget keeps the model's own id from us, but its layout lives and dies with it.
  const alive = manager.kernel?.hasComm(model.get("layout").model_id);
  if (!alive || manager.kernel.status === "dead") return "Python has stopped.";
  return manager.kernel.connectionStatus === "connected" ? null : "Python cannot be reached.";
}

// `isSafe` tells whether unsaved work outlives the kernel. It returns a function that ends the watch.
function watchKernel(root, model, isSafe) {
  const notice = root.appendChild(document.createElement("div"));
  notice.className = "wb-stopped";
  notice.role = "alert";
  const timer = setInterval(() => {
    const trouble = kernelTrouble(model);
    const served = "voila" in document.body.dataset;
    const remedy = served ? "Reload the page to start again." : "Run the notebook's cells again.";
    const comfort = isSafe() ? " Your work is safe, and will be offered back." : "";
    const text = trouble ? `${trouble} ${remedy}${comfort}` : "";
    if (notice.textContent !== text) notice.textContent = text;
  }, CHECK_EVERY);
  return () => clearInterval(timer);
}

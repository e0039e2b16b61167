// Says so when the Python behind a widget has gone, which would otherwise look like a long wait.

const CHECK_EVERY = 1000; // milliseconds
const STOPPED = "Python has stopped.";
const SAFE = " Your work is safe up to your last pause, and will be offered back.";

// A restart, a crash and a shutdown each send different signals, so this looks at the result.
function kernelTrouble(model) {
  const manager = model.widget_manager;
  if (!manager || !("kernel" in manager)) return null; // not JupyterLab or Voilà
  // anywidget keeps the model's own id from us, but its layout lives and dies with it.
  const alive = manager.kernel?.hasComm(model.get("layout").model_id);
  if (!alive || manager.kernel.status === "dead") return STOPPED;
  return manager.kernel.connectionStatus === "connected" ? null : "Python cannot be reached.";
}

// Sending to a kernel that has stopped would throw.
function tell(model, message) {
  if (kernelTrouble(model) !== STOPPED) model.send(message);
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
    const text = trouble ? `${trouble} ${remedy}${isSafe() ? SAFE : ""}` : "";
    if (notice.textContent !== text) notice.textContent = text;
    // The forms are plain ipywidgets, which would go on sending.
    const forms = root.closest(".wb-host, .wb-lab")?.querySelectorAll(".wb-form") ?? [];
    for (const form of forms) form.inert = trouble === STOPPED;
  }, CHECK_EVERY);
  return () => clearInterval(timer);
}

// Shows the notice of kernel.js in a line of its own.

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "wb-widget wb-notice";
  return watchKernel(root, model, () => false);
}

export default { render };

// Shows the table that Python sends, and reports which row is clicked.

const BENCH_DRAWN = 400; // milliseconds, after which a new bench has its height

function render({ model, el }) {
  const show = () => (el.innerHTML = model.get("html"));
  const reveal = () => {
    const scroll = () => el.closest(".wb-lab")?.lastElementChild.scrollIntoView({ block: "start" });
    setTimeout(scroll, BENCH_DRAWN);
  };
  el.addEventListener("click", ({ target }) => {
    const row = target.closest("tr[data-place]");
    if (!row || !getSelection().isCollapsed) return;
    const { which } = (target.closest("button") ?? row.querySelector("button")).dataset;
    tell(model, { place: Number(row.dataset.place), which });
  });
  model.on("change:html", show);
  model.on("msg:custom", reveal);
  show();
  return () => {
    model.off("change:html", show);
    model.off("msg:custom", reveal);
  };
}

export default { render };

// Draws the model's `chart` with Plotly, which is fetched from the kernel once for the whole page.

const LIBRARY = Symbol.for("workbench.plotly");

function fetchPlotly(model, signal) {
  return new Promise((resolve) => {
    const receive = (message, [source]) => {
      if (message.sends !== "plotly") return;
      if (!globalThis[LIBRARY]) {
        const module = { exports: {} };
        new Function("module", "define", new TextDecoder().decode(source))(module);
        globalThis[LIBRARY] = module.exports;
      }
      resolve(globalThis[LIBRARY]);
    };
    model.on("msg:custom", receive);
    signal.addEventListener("abort", () => model.off("msg:custom", receive));
    tell(model, { wants: "plotly" });
  });
}

function withCursor(layout, x) {
  if (x === null) return layout;
  const line = { color: layout.template.layout.font.color, width: 1.5, dash: "dot" };
  const cursor = { type: "line", x0: x, x1: x, y0: 0, y1: 1, yref: "paper", line };
  return { ...layout, shapes: [...(layout.shapes ?? []), cursor] };
}

function render({ model, el }) {
  const plot = el.appendChild(document.createElement("div"));
  const life = new AbortController();
  let library = globalThis[LIBRARY];
  let drawing = Promise.resolve();
  let listening = false;
  let revision = 0;

  async function draw() {
    const { data, layout, config } = structuredClone(model.get("chart"));
    plot.hidden = !data;
    if (!data || !el.clientWidth) return;
    const Plotly = await (library ??= fetchPlotly(model, life.signal));
    const size = { width: el.clientWidth, uirevision: revision };
    const fitted = { ...withCursor(layout, model.get("cursor")), ...size };
    await Plotly.react(plot, data, fitted, { ...config, responsive: false });
    if (!listening) plot.on("plotly_click", report);
    listening = true;
  }

  const report = ({ points: [point] }) => tell(model, { clicked: point.customdata ?? point.x });
  const redraw = () => (drawing = drawing.then(draw).catch(console.error));
  const replace = () => {
    revision += 1; // a zoom outlives a move of the cursor, but not a new chart
    redraw();
  };
  const resizing = new ResizeObserver(redraw);
  resizing.observe(el);
  model.on("change:chart", replace);
  model.on("change:cursor", redraw);

  return () => {
    life.abort();
    resizing.disconnect();
    model.off("change:chart", replace);
    model.off("change:cursor", redraw);
    globalThis[LIBRARY]?.purge(plot);
  };
}

export default { render };

// Draws the stored charts.

const charts = JSON.parse(document.querySelector('script[type="application/json"]').textContent);
const config = { responsive: true, displaylogo: false, showSendToCloud: false, displayModeBar: false };
const TITLE_LINE = 20;

// Plotly does not wrap a title, so on a phone its end would be cut off.
function fitted(layout, width) {
  const text = layout.title?.text;
  if (!text || text.includes("<")) return layout;
  const letters = Math.floor(width / 8.5);
  const lines = text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S+`, "g")) ?? [];
  if (lines.length < 2) return layout;
  const more = TITLE_LINE * (lines.length - 1);
  const top = layout.margin?.t ?? layout.template?.layout?.margin?.t ?? 100;
  return {
    ...layout,
    title: { ...layout.title, text: lines.join("<br>"), y: 1, yanchor: "top", pad: { t: 18, l: 8 } },
    margin: { ...layout.margin, t: top + more },
    height: (layout.height ?? 450) + more,
  };
}

for (const holder of document.querySelectorAll("[data-chart]")) {
  const { data, layout } = charts[holder.dataset.chart];
  // On a touch screen, a drag must scroll the page.
  const still = matchMedia("(pointer: coarse)").matches ? { dragmode: false } : {};
  Plotly.newPlot(holder, data ?? [], fitted({ ...layout, ...still }, holder.clientWidth), config);
}

// The odds along one line of play: a chart, and the figures at the present step.

const PLOT = { width: 320, height: 150, left: 32, right: 310, top: 8, bottom: 130 };
const DASHES = ["none", "7 3", "2 3", "8 3 2 3", "13 3", "13 3 2 3", "2 6", "10 2"];

function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share < 1 && share >= 0.9995 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

class Odds {
  constructor({ players, colours, shares }, goTo) {
    Object.assign(this, { players, colours, shares, goTo });
  }

  // `line` lists indices into the page's steps.
  follow(line) {
    this.span = line.length - 1;
    this.points = line.flatMap((index, step) =>
      index in this.shares ? [{ step, shares: this.shares[index] }] : [],
    );
    const highs = this.points.flatMap(({ shares }) => shares.slice(0, -1).map(([, , high]) => high));
    this.ceiling = Math.max(...highs) <= 0.5 ? 0.5 : 1;
    this.cursor = svg("line", { y1: PLOT.top, y2: PLOT.bottom, stroke: "currentColor" });
    const chart = svg(
      "svg",
      {
        viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
        role: "img",
        "aria-label": "Each player's chance of winning at each step",
        click: (event) => this.goTo(this.stepAt(event)),
      },
      this.axes(),
      this.players.map((_, seat) => this.band(seat)),
      this.players.map((_, seat) => this.curve(seat)),
      this.cursor,
    );
    byId("chart").replaceChildren(this.points.length > 1 ? chart : "");
  }

  x(step) {
    return PLOT.left + ((PLOT.right - PLOT.left) * step) / Math.max(this.span, 1);
  }

  y(share) {
    return PLOT.bottom - ((PLOT.bottom - PLOT.top) * share) / this.ceiling;
  }

  stepAt({ clientX, clientY, currentTarget }) {
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    return Math.round((this.span * (x - PLOT.left)) / (PLOT.right - PLOT.left));
  }

  axes() {
    const levels = [0, this.ceiling / 2, this.ceiling].flatMap((share) => [
      svg("path", { d: `M${PLOT.left} ${this.y(share)}H${PLOT.right}`, stroke: "var(--line)" }),
      svg("text", { x: PLOT.left - 5, y: this.y(share) + 3, "text-anchor": "end" }, `${100 * share}%`),
    ]);
    const y = PLOT.height - 5;
    return [
      ...levels,
      svg("text", { x: PLOT.left, y }, "start"),
      svg("text", { x: PLOT.right, y, "text-anchor": "end" }, `step ${this.span}`),
    ];
  }

  // `part` is 0 for the estimate, and 1 and 2 for the ends of its interval.
  trace(seat, part) {
    return this.points.map(({ step, shares }) => `${this.x(step)},${this.y(shares[seat][part])}`);
  }

  band(seat) {
    const points = [...this.trace(seat, 1), ...this.trace(seat, 2).reverse()].join(" ");
    return svg("polygon", { points, fill: this.colours[seat], opacity: 0.18 });
  }

  curve(seat) {
    return svg("polyline", { points: this.trace(seat, 0).join(" "), ...this.stroke(seat) });
  }

  stroke(seat) {
    const dashes = { "stroke-dasharray": DASHES[seat], "stroke-linejoin": "round" };
    return { fill: "none", stroke: this.colours[seat], "stroke-width": 2, ...dashes };
  }

  show(step) {
    fill(this.cursor, { x1: this.x(step), x2: this.x(step) }, []);
    const point = this.points.findLast((each) => each.step <= step);
    if (!point) return byId("shares").replaceChildren("No odds were worked out for this step.");
    const rows = this.players.map((name, seat) => {
      const key = svg("svg", { width: 28, height: 10 }, svg("path", { d: "M0 5H28", ...this.stroke(seat) }));
      return Odds.row(key, name, point.shares[seat]);
    });
    const stalled = point.shares.at(-1);
    const earlier = point.step !== step && `At step ${point.step}, the latest with odds:`;
    byId("shares").replaceChildren(
      html("div", { class: "aside" }, earlier),
      html("table", {}, rows, stalled[0] > 0 && Odds.row("", "(stalled)", stalled)),
    );
  }

  static row(key, name, [share, low, high]) {
    const interval = low === high ? "certain" : `${percent(low)} to ${percent(high)}`;
    const cells = [key, name, html("b", {}, percent(share)), html("span", { class: "aside" }, interval)];
    return html("tr", {}, cells.map((cell) => html("td", {}, cell)));
  }
}

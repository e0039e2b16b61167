// Stepping through a history. `line` is the branch being followed, as indices into `steps`.

const page = JSON.parse(document.querySelector('script[type="application/json"]').textContent);
const { steps } = page;
const NEARBY = 3; // moves listed on either side of the present one
const narrow = matchMedia("(max-width: 640px)");
const drawings = Object.fromEntries(
  Object.entries(page.drawings).map(([shape, packed]) => [shape, new PackedDrawings(packed, page.bundle_size)]),
);
const odds = page.odds && new Odds(page.odds, goTo);
const children = steps.map(() => []);
steps.forEach(({ parent }, index) => children[parent]?.push(index));

let line = [];
let present = 0;
let latestDrawing = 0;

function follow(index) {
  line = [];
  for (let at = index; at !== null; at = steps[at].parent) line.push(at);
  line.reverse();
  const step = line.length - 1;
  for (let at = children[index][0]; at !== undefined; at = children[at][0]) line.push(at);
  byId("slider").max = line.length - 1;
  listNotes();
  odds?.follow(line);
  goTo(step);
}

function goTo(step) {
  present = Math.max(0, Math.min(step, line.length - 1));
  byId("slider").value = present;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = present === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = present === line.length - 1;
  showStep();
  listMoves();
  odds?.show(present);
  draw();
}

async function draw() {
  const [asked, index] = [++latestDrawing, line[present]];
  const shape = narrow.matches || !drawings.wide ? "upright" : "wide";
  const drawing = await drawings[shape].drawing(index);
  if (asked !== latestDrawing) return;
  byId("table").innerHTML = drawing;
  byId("table").dataset.step = index;
}

function moveText({ by, move }) {
  return by ? `${by}: ${move}` : move;
}

function showStep() {
  const step = steps[line[present]];
  const note = step.note && html("div", { class: "note prose" });
  if (note) note.innerHTML = step.note;
  const place = steps.length > 1 && `Step ${present} of ${line.length - 1}`;
  const parts = [
    html("div", { class: "aside" }, [place, step.name].filter(Boolean).join(" · ")),
    html("h2", {}, moveText(step)),
    step.events && html("ul", {}, step.events.map((event, at) => eventItem(event, step.depths?.[at]))),
    note,
    ...(step.checks ?? []).map((check) => withRules("p", { class: "aside" }, check)),
    html("p", {}, html("b", {}, `${step.next}.`), step.pending ? ` ${step.pending}` : ""),
    ...branchButtons(),
  ];
  byId("now").textContent = `${present}. ${moveText(step)}`;
  byId("step").replaceChildren(...parts.filter(Boolean));
}

function eventItem(event, depth = 0) {
  const item = withRules("li", {}, event);
  if (depth) item.style.marginLeft = `${Math.min(depth, 8)}em`;
  return item;
}

function withRules(name, attributes, [text, ...rules]) {
  const chips = rules.filter(Boolean).map((id) => {
    const rule = byId(`rule-${id}`);
    const click = () => showDetail(html("p", {}, [...rule.cloneNode(true).childNodes]));
    return rule ? html("button", { class: "rule", title: `Read rule ${id}`, click }, id) : ` (${id})`;
  });
  return html(name, attributes, text, chips);
}

function branchButtons() {
  const options = children[line[present]];
  if (options.length < 2) return [];
  const buttons = options.map((index) => {
    const name = nameOfLine(index);
    const attributes = { class: "choice", "aria-current": index === line[present + 1] };
    const label = name && html("span", { class: "aside" }, ` · ${name}`);
    return html("button", { ...attributes, click: () => follow(index) }, moveText(steps[index]), label);
  });
  return [html("p", { class: "aside" }, "The game branches here:"), ...buttons];
}

function nameOfLine(index) {
  let at = index;
  while (!steps[at].name && children[at].length) [at] = children[at];
  return steps[at].name;
}

function listMoves() {
  const count = 2 * NEARBY + 1;
  const first = Math.max(0, Math.min(present - NEARBY, line.length - count));
  const items = line.slice(first, first + count).map((_, offset) => {
    const item = stepLink(first + offset, "");
    item.firstChild.ariaCurrent = first + offset === present;
    return item;
  });
  byId("moves").lastElementChild.replaceChildren(...items);
}

function listNotes() {
  const list = byId("notes").lastElementChild;
  list.replaceChildren();
  line.forEach((index, step) => {
    const marks = [steps[index].note && "note", children[index].length > 1 && "branch"];
    if (marks.some(Boolean)) list.append(stepLink(step, marks.filter(Boolean).join(", ")));
  });
  byId("notes").hidden = !list.firstChild;
}

function stepLink(step, remark) {
  const button = html(
    "button",
    { click: () => goTo(step) },
    html("span", { class: "aside" }, String(step)),
    html("span", {}, moveText(steps[line[step]])),
    html("span", { class: "aside" }, remark),
  );
  return html("li", {}, button);
}

function showDetail(...content) {
  byId("detail").firstElementChild.replaceChildren(...content);
  byId("detail").showModal();
}

// A touch screen has no tooltips, and the cards are small on it.
function readCard({ target }) {
  const card = target.closest("[data-face]");
  if (!card) return;
  const picture = html("div", { class: "enlarged" });
  picture.innerHTML = page.cards[card.dataset.face] ?? "";
  const lines = card.querySelector("title").textContent.split(/\n| \| /);
  showDetail(picture, ...lines.map((text) => html("p", {}, text)));
}

const commands = {
  first: () => goTo(0),
  back: () => goTo(present - 1),
  next: () => goTo(present + 1),
  last: () => goTo(Infinity),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

function press(event) {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || byId("detail").open || !(event.key in keys) || steps.length === 1) return;
  event.preventDefault();
  commands[keys[event.key]]();
}

for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
byId("slider").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
byId("table").addEventListener("click", readCard);
byId("detail").addEventListener("click", () => byId("detail").close());
narrow.addEventListener("change", draw);
document.addEventListener("keydown", press);
byId("controls").hidden = byId("lists").hidden = steps.length === 1;
byId("step").hidden = false;
if (odds) byId("odds").hidden = false;
follow(page.opening);

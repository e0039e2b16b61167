// One seat's table in the browser. It shows what Python sends, and sends back what the player does.
// No rule lives here. `mountTable` is all that a page or a widget needs.

const SLOTS = ["board", "latest", "message", "choices", "ending", "log"];
// Each pace multiplies the pause that Python asks for.
const PACES = { "Slow bots": 1.8, "Normal pace": 1, "Fast bots": 0.35, "No pauses": 0, "Move by move": null };
const PACE_KEY = "workbench-pace";
const COMPACT_BELOW = { width: 720, height: 480 }; // pixels
const UNDER_THE_TABLE = 172; // the usual height of the last move and the choices
const ASK_AGAIN_AFTER = 5000; // milliseconds, in case a message was lost

function make(parent, tag, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}

// Storage may be forbidden, as it is in some private windows.
function storedPace(choice) {
  try {
    if (choice) localStorage.setItem(PACE_KEY, choice);
    return localStorage.getItem(PACE_KEY);
  } catch {
    return null;
  }
}

// Asks for each bot's move once there has been time to read the last one.
// Returns a function to call with each update, or with nothing to stop.
function watchPace(bar, advance) {
  const next = make(bar, "button", { type: "button", textContent: "Next move", hidden: true });
  next.setAttribute("aria-keyshortcuts", "n");
  const menu = make(bar, "select", { ariaLabel: "Pace of the bots", title: "Pace of the bots" });
  for (const name of Object.keys(PACES)) make(menu, "option", { textContent: name });
  menu.value = storedPace() in PACES ? storedPace() : "Normal pace";
  let timer, waiting;
  const ask = () => {
    timer = setTimeout(ask, ASK_AGAIN_AFTER);
    advance();
  };
  const schedule = () => {
    clearTimeout(timer);
    const factor = PACES[menu.value];
    next.hidden = factor !== null;
    next.disabled = !waiting;
    if (waiting && factor !== null) timer = setTimeout(ask, 1000 * waiting.pause * factor);
  };
  next.onclick = advance;
  next.dataset.repeats = "true";
  menu.onchange = () => {
    storedPace(menu.value);
    schedule();
  };
  return (update) => {
    const due = update && update.pause !== null ? update : null;
    if (due && due.version === waiting?.version) return; // the pause runs on
    waiting = due;
    schedule();
  };
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// On a phone the table is taller than its room, so it scrolls to whoever is to move.
function scrollToSeat(board, seat) {
  const mat = board.querySelector(`[data-seat="${seat}"] > .wb-mat`)?.getBoundingClientRect();
  if (!mat) return;
  const room = board.getBoundingClientRect();
  board.scrollBy({ top: Math.min(Math.max(0, mat.bottom + 6 - room.bottom), mat.top - room.top) });
}

// `send(message)` carries a message to Python's `Device.receive`, and each `Device.update` comes
// back to `show`. `buttons` are added to the top bar, each as {label, onClick}.
function mountTable(element, send, { buttons = [] } = {}) {
  const root = make(element, "div", { className: "wb-widget wb-seat", tabIndex: 0 });
  // Keeps JupyterLab's own keys, such as "d d" to delete the cell, out of the game.
  root.dataset.lmSuppressShortcuts = "true";
  const bar = make(root, "div", { className: "wb-bar wb-row" });
  const slots = { status: make(bar, "div", { className: "wb-status wb-row" }) };
  for (const name of SLOTS) slots[name] = make(root, "div", { className: `wb-seat-${name}` });
  slots.latest.ariaLive = "polite";
  Object.assign(slots.log, { tabIndex: 0, role: "region", ariaLabel: "Log" });
  const banner = make(root, "div", { className: "wb-trouble", role: "alert" });

  const closing = new AbortController();
  const listen = (target, name, handler) =>
    target.addEventListener(name, handler, { signal: closing.signal });
  const pending = new Set();
  let shown = null;
  const act = (action, fields = {}) => {
    if (!shown) return;
    root.setAttribute("aria-busy", "true");
    send({ action, fields, version: shown.version });
  };
  const pace = watchPace(bar, () => send({ action: ["game.advance"], version: shown.version }));

  const logButton = make(bar, "button", { type: "button", textContent: "Log", ariaPressed: false });
  logButton.className = "wb-log-button";
  logButton.onclick = () => (logButton.ariaPressed = root.classList.toggle("wb-log-open"));
  for (const { label, onClick } of buttons) {
    make(bar, "button", { type: "button", textContent: label, onclick: onClick });
  }

  let reported, timer;
  const reportSize = () => {
    if (!root.clientWidth) return;
    const { clientWidth, clientHeight } = root;
    const compact = clientWidth < COMPACT_BELOW.width || clientHeight < COMPACT_BELOW.height;
    root.classList.toggle("wb-compact", compact);
    root.classList.toggle("wb-sideways", clientHeight < COMPACT_BELOW.height && clientWidth > 560);
    const height = compact ? 0 : Math.max(1, clientHeight - bar.offsetHeight - UNDER_THE_TABLE);
    const size = [slots.board.clientWidth, height];
    if (String(size) === reported) return;
    reported = String(size);
    send({ size });
  };
  const observer = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(reportSize, reported ? 150 : 0);
  });
  observer.observe(root);

  watchControls(root, listen, act, pending);
  watchCards(root, listen, act);
  watchZoom(root, listen);
  const addArt = artLibrary(element);
  const drawn = {};

  return {
    show(update) {
      const before = shown;
      shown = update;
      update.art.forEach(addArt);
      for (const [name, html] of Object.entries(update.slots)) {
        if (drawn[name] !== html) keepingFocus(root, slots[name], () => show(slots[name], html));
        drawn[name] = html;
      }
      markTargets(root);
      settle(pending, update.failed);
      root.removeAttribute("aria-busy");
      if (before?.slots.board !== update.slots.board) scrollToSeat(slots.board, update.actor);
      if (update.file) download(update.file);
      pace(update);
    },
    connect() {
      reported = null;
      pace();
      reportSize();
    },
    trouble(text) {
      banner.textContent = text;
    },
    focus: () => root.focus({ preventScroll: true }),
    close() {
      closing.abort();
      observer.disconnect();
      clearTimeout(timer);
      pace();
      root.remove();
    },
  };
}

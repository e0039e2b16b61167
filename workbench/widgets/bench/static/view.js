// Shows the HTML that Python sends for each slot, and sends back what the user does.
// No rule or state lives here.

const JUPYTER_CHROME = 132; // the height of JupyterLab's menus, tabs and status bar
const SHORTEST = 540;
const TALLEST = 860;
const NARROW = { "wb-whole": 720, "wb-playing": 520, "wb-alone": 0 }; // one column below this width
const SETTLING_TIME = 2000; // milliseconds

function watchBenchButtons(root, listen) {
  listen(root, "click", ({ target }) => {
    const button = target.closest("button[type=button]");
    if (button?.dataset.opensBelow) revealBelow(root);
    if (button?.dataset.copy) copy(button);
    else if (button?.dataset.fullscreen) toggleFullscreen(root);
  });
}

async function copy(button) {
  const text = button.parentElement.querySelector("pre");
  getSelection().selectAllChildren(text);
  // Without a secure context there is no clipboard, but the text is left selected.
  await navigator.clipboard?.writeText(text.textContent);
  button.textContent = navigator.clipboard ? "Copied" : "Selected: press Ctrl+C";
}

// The wide panels lie under the bench, which may fill the window.
function revealBelow(root) {
  const below = root.closest(".wb-host").querySelector(".wb-below");
  const observer = new ResizeObserver(() => below.scrollIntoView({ block: "nearest" }));
  observer.observe(below);
  setTimeout(() => observer.disconnect(), SETTLING_TIME);
}

function toggleFullscreen(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  else (root.closest(".wb-host") ?? root).requestFullscreen();
}

// Tells Python how much room the table has. The first report also says that someone is looking.
function watchSize(root, listen, model) {
  const [board, message] = [".wb-board", ".wb-message"].map((slot) => root.querySelector(slot));
  let timer, reported;
  const report = () => {
    if (!root.clientWidth) return;
    const room = innerHeight - (document.fullscreenElement ? 0 : JUPYTER_CHROME);
    const tallest = document.fullscreenElement ? room : TALLEST;
    root.parentElement.style.setProperty("--wb-height", `${Math.max(SHORTEST, Math.min(tallest, room))}px`);
    const narrow = root.clientWidth < NARROW[model.get("arrangement")];
    root.classList.toggle("wb-narrow", narrow);
    // A message only borrows its room from the table. A narrow table is as high as it needs.
    const height = board && !narrow ? board.clientHeight + message.offsetHeight : 0;
    const size = [board?.clientWidth ?? 0, height];
    if (String(size) !== reported) {
      reported = String(size);
      tell(model, { size });
    }
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(report, reported ? 150 : 0);
  };
  const observer = new ResizeObserver(soon);
  observer.observe(root);
  listen(window, "resize", soon);
  model.on("change:playing", soon);
  model.on("msg:custom", ({ report_size }) => {
    if (!report_size) return;
    reported = null;
    report();
  });
  return () => {
    clearTimeout(timer);
    observer.disconnect();
    tell(model, { size: null });
  };
}

// During a game against bots, a seat's own table lies under the toolbar. Returns its closer.
function watchGame(el, root, model) {
  let game = null;
  const close = () => {
    game?.stopWatching();
    game?.client.close();
    game?.frame.remove();
    game = null;
  };
  const follow = () => {
    const hadFocus = el.contains(document.activeElement);
    root.classList.toggle("wb-seated", model.get("playing"));
    close();
    if (model.get("playing")) {
      const frame = make(el, "div", { className: "wb-widget wb-game" });
      const client = mountTable(frame, (seat) => tell(model, { seat }));
      game = { frame, client, stopWatching: watchKernel(frame, model, () => model.get("autosaves")) };
    }
    if (hadFocus) (game?.client ?? root).focus({ preventScroll: true });
  };
  model.on("change:playing", follow);
  model.on("msg:custom", ({ screen }) => screen && game?.client.show(screen));
  follow();
  return close;
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = `wb-widget wb-bench ${model.get("arrangement")}`;
  root.tabIndex = 0;
  // Keeps JupyterLab's own keys, such as "d d" to delete the cell, out of the bench.
  root.dataset.lmSuppressShortcuts = "true";

  const closing = new AbortController();
  const listen = (target, name, handler) =>
    target.addEventListener(name, handler, { signal: closing.signal });
  const revision = () => model.get("revision");
  const pending = new Set();
  let sent = 0;
  const send = (action, fields = {}, seen = revision()) => {
    root.setAttribute("aria-busy", "true");
    tell(model, { action, fields, revision: seen, number: ++sent });
  };

  for (const slot of model.get("slots")) {
    const element = root.appendChild(document.createElement("div"));
    element.className = `wb-${slot}`;
    const update = () => {
      keepingFocus(root, element, () => show(element, model.get(`${slot}_html`)));
      if (slot !== "odds") markTargets(root);
      if (slot === "side") reveal(element);
    };
    model.on(`change:${slot}_html`, update);
    update();
  }
  model.on("msg:custom", ({ number, failed }) => {
    if (number !== sent) return;
    settle(pending, failed);
    root.removeAttribute("aria-busy");
  });

  watchControls(root, listen, send, pending);
  watchBenchButtons(root, listen);
  watchNotebookButton(root, listen, model, send);
  watchCards(root, listen, send, watchDragging(root, listen, send, revision));
  watchZoom(root, listen);
  const addArt = artLibrary(el);
  model.on("msg:custom", ({ art }) => addArt(art));
  const closeGame = watchGame(el, root, model);
  const stopSizing = watchSize(root, listen, model);
  const stopWatching = watchKernel(root, model, () => model.get("autosaves"));
  return () => {
    closing.abort();
    closeGame();
    stopWatching();
    stopSizing();
  };
}

// Scrolls a list to its current entry, without scrolling the notebook.
function reveal(element) {
  requestAnimationFrame(() => {
    const entry = element.querySelector("li [aria-current]");
    const list = element.querySelector(".wb-scroll");
    if (!entry || !list) return;
    const { top, bottom } = list.getBoundingClientRect();
    const below = Math.max(0, entry.closest("li").getBoundingClientRect().bottom - bottom);
    list.scrollTop += Math.min(below, entry.getBoundingClientRect().top - top);
  });
}

export default { render };

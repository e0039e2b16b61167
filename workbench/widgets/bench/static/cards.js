// What the pointer and the keys do with cards: zooming, clicking and dragging.

const DRAG_AFTER = 5; // pixels
const ZOOM_AFTER = 350; // milliseconds

// A card on the table is [place, index], and one in the palette is [null, face].
function address(card) {
  const place = card.closest("[data-place]")?.dataset.place;
  return place ? [Number(place), Number(card.dataset.index)] : [null, Number(card.dataset.face)];
}

function focusOn(element, options) {
  if (!element.hasAttribute("tabindex")) element.setAttribute("tabindex", "-1");
  element.focus(options);
}

// Returns a function that finds the same card in a new drawing, or else its zone, or the table.
function rememberPlace(root, element) {
  const slot = element.closest(".wb-bench > *");
  const place = element.closest("[data-place]")?.dataset.place;
  const card = element.matches(".wb-card") && String(address(element));
  return () =>
    [...slot.querySelectorAll(".wb-card")].find((other) => String(address(other)) === card) ??
    slot.querySelector(`[data-place="${place}"]`) ??
    slot.querySelector(".wb-live") ??
    root.querySelector(".wb-live") ??
    root;
}

// Rings whatever can be clicked next. Python lists those as "place.index", "place" or "@seat".
function markTargets(root) {
  const listed = (key) => new Set(root.querySelector(`[data-${key}]`)?.dataset[key].split(" "));
  const [targets, chosen] = [listed("targets"), listed("chosen")];
  const mark = (element, key) => {
    element.classList.toggle("wb-target", targets.has(key));
    element.classList.toggle("wb-chosen", chosen.has(key));
  };
  for (const card of root.querySelectorAll(".wb-card")) mark(card, address(card).join("."));
  for (const seat of root.querySelectorAll("[data-seat]")) mark(seat, `@${seat.dataset.seat}`);
}

function watchZoom(root, listen) {
  let timer, shown;
  const hide = () => {
    clearTimeout(timer);
    shown?.setAttribute("display", "none");
  };
  const zoom = ({ target, buttons }) => {
    hide();
    const card = target.closest("[data-zoom]");
    if (!card || buttons) return;
    timer = setTimeout(() => {
      shown = card.ownerSVGElement?.querySelector(`[data-zoomed="${card.dataset.zoom}"]`);
      shown?.setAttribute("href", shown.dataset.href);
      shown?.removeAttribute("display");
    }, ZOOM_AFTER);
  };
  listen(root, "pointerover", zoom);
  listen(root, "focusin", (event) => event.target.matches(":focus-visible") && zoom(event));
  for (const name of ["pointerdown", "pointerleave", "focusout"]) listen(root, name, hide);
}

// Where a card dropped at this point would go: [element, place, index or null].
function dropAt(root, { clientX: x, clientY: y }) {
  const under = document.elementFromPoint(x, y);
  const zone = root.contains(under) ? under.closest("[data-place]") : null;
  if (!zone) return null;
  const card = under.closest(".wb-card");
  if (!card || zone.querySelectorAll(".wb-card").length === 1) {
    return [zone, Number(zone.dataset.place), null];
  }
  const { left, width } = card.getBoundingClientRect();
  return [zone, Number(zone.dataset.place), Number(card.dataset.index) + (x > left + width / 2)];
}

function ghostOf(card) {
  const ghost = document.createElement("div");
  ghost.className = "wb-ghost";
  ghost.textContent = card.querySelector("title").textContent.split(/[:\n]/)[0];
  return ghost;
}

function watchCards(root, listen, send, revision) {
  let drag = null;
  let dropped = false;
  const aim = (zone) => {
    root.querySelector(".wb-drop")?.classList.remove("wb-drop");
    zone?.classList.add("wb-drop");
  };
  const release = () => {
    drag?.ghost?.remove();
    drag = null;
    aim(null);
  };
  const press = (target) => {
    const [card, zone, seat] = [".wb-card", "[data-place]", "[data-seat]"].map((s) => target.closest(s));
    if (card) send(["board.click", ...address(card)]);
    else if (zone) send(["board.click", Number(zone.dataset.place), null]);
    else if (seat) send(["board.click_seat", Number(seat.dataset.seat)]);
  };

  listen(root, "pointerdown", (event) => {
    dropped = false;
    const card = event.target.closest(".wb-live .wb-card");
    if (card && event.button === 0 && root.querySelector(".wb-editing")) {
      drag = { card, from: address(card), x: event.clientX, y: event.clientY, seen: revision() };
    }
  });
  listen(window, "pointermove", (event) => {
    if (!drag) return;
    if (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_AFTER) return;
    drag.ghost ??= root.appendChild(ghostOf(drag.card));
    const { left, top } = root.getBoundingClientRect();
    drag.ghost.style.translate = `${event.clientX - left + 10}px ${event.clientY - top + 6}px`;
    aim(dropAt(root, event)?.[0]);
  });
  listen(window, "pointerup", (event) => {
    dropped = Boolean(drag?.ghost);
    const to = dropped && dropAt(root, event);
    if (to) send(["board.drop", ...drag.from, to[1], to[2]], {}, drag.seen);
    release();
  });
  listen(window, "pointercancel", release);
  listen(root, "click", ({ target }) => !dropped && target.closest(".wb-live") && press(target));
  listen(root, "keydown", (event) => {
    const area = event.target.closest(".wb-live");
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!area || !(way || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!way) return press(event.target);
    const byZone = event.key === "ArrowUp" || event.key === "ArrowDown";
    const zones = [...area.querySelectorAll("[data-place]")];
    const stops = byZone && zones.length > 1 ? zones : [...area.querySelectorAll(".wb-card")];
    const here = stops.findIndex((s) => s.contains(event.target) || event.target.contains(s));
    const next = stops.at(event.target === area ? Math.min(0, way) : (here + way) % stops.length);
    if (next) focusOn(next);
  });
}

// What the pointer and the keys do with cards: zooming and clicking.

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
  const slot = element.closest(".wb-widget > *");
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

function watchCards(root, listen, send, isDrop = () => false) {
  const press = (target) => {
    const [card, zone, seat] = [".wb-card", "[data-place]", "[data-seat]"].map((s) => target.closest(s));
    if (card) send(["board.click", ...address(card)]);
    else if (zone) send(["board.click", Number(zone.dataset.place), null]);
    else if (seat) send(["board.click_seat", Number(seat.dataset.seat)]);
  };

  listen(root, "click", ({ target }) => !isDrop() && target.closest(".wb-live") && press(target));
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

// If the focus fell out of the widget, the next key would go to JupyterLab.
function keepingFocus(root, slot, redraw) {
  const before = document.activeElement;
  if (!slot.contains(before)) return redraw();
  const findAgain = before.closest(".wb-live") && rememberPlace(root, before);
  redraw();
  if (findAgain) focusOn(findAgain(), { preventScroll: true });
  else if (!root.contains(before) || before.disabled) root.focus({ preventScroll: true });
}

// Python sends each picture of card art once, and the drawings refer to it by its id.
function artLibrary(element) {
  let library;
  return (art) => {
    if (!art) return;
    const fresh = document.createRange().createContextualFragment(art).firstChild;
    library ??= element.appendChild(fresh);
    for (const picture of [...fresh.firstChild.children]) {
      if (!library.querySelector(`#${picture.id}`)) library.firstChild.append(picture);
    }
  };
}

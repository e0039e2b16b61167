// Dragging cards in the Edit tab.

const DRAG_AFTER = 5; // pixels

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

// Returns a function that tells whether the last click was the end of a drag.
function watchDragging(root, listen, send, revision) {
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
  return () => dropped;
}

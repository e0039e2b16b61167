// What the page and the host share: their elements, and the button that opens the rule book.

const byId = (id) => document.getElementById(id);
const rulesButton = { label: "Rules", onClick: () => byId("rules").showModal() };

function showTable() {
  byId("lobby").hidden = true;
  byId("table").hidden = false;
}

function showLobby(status) {
  byId("lobby").hidden = false;
  byId("table").hidden = true;
  byId("status").textContent = status;
}

byId("rules").addEventListener("click", ({ target, clientX }) => {
  const { left, right } = target.getBoundingClientRect();
  if (target === byId("rules") && (clientX < left || clientX > right)) target.close();
});

// Starts Pyodide from the bytes in this page, and joins the table's client to browser.py.

const pageData = JSON.parse(document.querySelector('script[type="application/json"]').textContent);
const SAVE = `card-workbench:${pageData.key}`;
const [FOLDER, LIBRARY] = ["/page", "/library"];
const seatBoxes = [...byId("seats").querySelectorAll("input")];

let pageTable = null; // Python's PageTable
let tableClient = null;
let saveIsAhead = true; // of the game that Python holds

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length); // a plain loop is far quicker than Uint8Array.from
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function unpack(name, type = "") {
  const bytes = fromBase64(pageData.packed[name]);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function importPacked(name) {
  return import(URL.createObjectURL(await unpack(name, "text/javascript").blob()));
}

// An archive is its files' contents one after another, and `pageData.index` has their sizes.
function writeArchive(fileSystem, folder, index, contents) {
  let offset = 0;
  for (const [name, size] of index) {
    fileSystem.mkdirTree(`${folder}/${name.replace(/[^/]*$/, "")}`);
    fileSystem.writeFile(`${folder}/${name}`, new Uint8Array(contents, offset, size), { canOwn: true });
    offset += size;
  }
}

async function startPython() {
  // Pyodide can only fetch its files, and the page's policy forbids every real request.
  globalThis.fetch = async (address) => unpack(String(address).split("/").pop(), "application/wasm");
  const [library, files] = ["library", "files"].map((name) => unpack(name).arrayBuffer());
  const [loader, glue] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(importPacked));
  const python = await loader.loadPyodide({
    indexURL: "/",
    createPyodideModule: glue.default,
    env: { PYTHONPATH: `${LIBRARY}:${FOLDER}`, PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(fileSystem) {
      writeArchive(fileSystem, LIBRARY, pageData.index.library, await library);
      writeArchive(fileSystem, FOLDER, pageData.index.files, await files);
    },
  });
  const collector = python.pyimport("gc");
  collector.disable(); // imports make much that stays, and nothing to collect
  const { PageTable } = python.pyimport("workbench.remote.page.browser");
  python.pyimport("sitecustomize").withdraw();
  const table = PageTable(FOLDER);
  collector.freeze();
  collector.enable();
  return table;
}

// A Python error's message is its whole traceback.
const causeOf = (error) => String(error.message).split(/\n(?=[\w.]+: )/).pop().trim();

function savedGame() {
  try {
    return localStorage.getItem(SAVE);
  } catch {
    return null;
  }
}

function saveGame() {
  const text = pageTable.unsaved();
  try {
    if (text) localStorage.setItem(SAVE, text);
  } catch {
    tableClient.trouble("This browser cannot keep your game, so do not close or reload the page.");
  }
}

function deliver(message) {
  if (!tableClient) return;
  try {
    tableClient.show(JSON.parse(pageTable.receive(JSON.stringify(message))));
    saveGame();
  } catch (error) {
    tableClient.trouble(`Something went wrong. Please tell the designer: ${causeOf(error)}`);
  }
}

function openTable() {
  saveIsAhead = false;
  showTable();
  const send = (message) => queueMicrotask(() => deliver(message));
  const newGame = { label: "New game", onClick: leaveTable };
  tableClient = mountTable(byId("table"), send, { buttons: [rulesButton, newGame] });
  tableClient.focus();
}

function leaveTable() {
  tableClient?.close();
  tableClient = null;
  byId("back").hidden = false;
  showLobby("");
}

function resumeGame() {
  try {
    if (saveIsAhead) pageTable.resume(savedGame());
    openTable();
  } catch (error) {
    showLobby(`Your earlier game cannot be opened. ${causeOf(error)}`);
  }
}

function startGame() {
  const humans = seatBoxes.flatMap((box, seat) => (box.checked ? [seat] : []));
  if (!humans.length) return showLobby("Tick at least one seat.");
  const question = "This replaces your present game. Have you saved its file, if you want to send it?";
  if (!byId("back").hidden && !confirm(question)) return;
  pageTable.start(JSON.stringify(humans));
  openTable();
}

byId("start").addEventListener("click", startGame);
byId("back").addEventListener("click", resumeGame);
byId("read").addEventListener("click", rulesButton.onClick);

// Two tabs would each overwrite the other's moves.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== SAVE || !newValue || !pageTable) return;
  saveIsAhead = true;
  leaveTable();
  showLobby("Your game has gone on in another tab.");
});

startPython().then(
  (table) => {
    pageTable = table;
    byId("start").disabled = false;
    showLobby("");
    if (savedGame()) resumeGame();
  },
  (error) => showLobby(`The game cannot start. It needs a recent browser.\n${causeOf(error)}`),
);

// Joins the table's client to the host. The link's secret follows a #, so it is in no request line.

const LONGEST_WAIT = 8000;
const TURNED_AWAY = 4000; // a closing code after which trying again is of no use

let socket = null;
let tableClient = null;
let retryWait = 250;

function sendToHost(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function takeSeat({ title, book }) {
  document.title = title;
  byId("book").innerHTML = book;
  retryWait = 250;
  showTable();
  if (tableClient) {
    tableClient.trouble("");
    tableClient.connect();
  } else {
    tableClient = mountTable(byId("table"), sendToHost, { buttons: [rulesButton] });
    tableClient.focus();
  }
}

function connectToHost() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => sendToHost({ secret: location.hash.slice(1) });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.welcome) takeSeat(message.welcome);
    else if (message.update) tableClient.show(message.update);
    else tableClient.trouble(message.trouble);
  };
  socket.onclose = ({ code, reason }) => {
    if (code === TURNED_AWAY) {
      tableClient?.close();
      return showLobby(reason);
    }
    const notice = `${reason || "The host cannot be reached."} Trying again…`;
    if (tableClient) tableClient.trouble(notice);
    else showLobby(notice);
    setTimeout(connectToHost, retryWait);
    retryWait = Math.min(2 * retryWait, LONGEST_WAIT);
  };
}

addEventListener("hashchange", () => location.reload()); // another seat's link was pasted here
connectToHost();

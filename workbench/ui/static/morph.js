// Brings an element up to date in place, so that focus, scrolling and half-typed text survive.

function show(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  // Entries that have left the top of a list go first, so that the rest still line up.
  const keys = new Set(wanted.map((node) => node.dataset?.key));
  while (old.firstChild?.dataset?.key && !keys.has(old.firstChild.dataset.key)) {
    old.firstChild.remove();
  }
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, index) => {
    const present = old.childNodes[index];
    if (!present) old.append(node);
    else if (!sameRole(present, node)) present.replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) morph(present, node);
    else if (present.nodeValue !== node.nodeValue) present.nodeValue = node.nodeValue;
  });
}

function sameRole(old, fresh) {
  const same = (name) => old.getAttribute?.(name) === fresh.getAttribute?.(name);
  return old.nodeName === fresh.nodeName && same("name") && same("data-key");
}

function morph(old, fresh) {
  if (old.nodeName === "defs") return morphDefinitions(old, fresh);
  if (old.isEqualNode(fresh)) return;
  const control = old.matches("input, select, textarea");
  const retyped = control && old.getAttribute("value") !== fresh.getAttribute("value");
  const reworded = control && old.innerHTML !== fresh.innerHTML;
  // Whether a <details> is open is the reader's choice.
  const ours = (name) => name !== "open";
  for (const name of old.getAttributeNames().filter(ours)) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (ours(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if ((retyped || reworded) && !runsAhead(old)) revert(old);
}

// A search box and a field with `data-live` are sent as they are typed, ahead of Python's answers.
function runsAhead(control) {
  return control.matches("[type=search], [data-live]") && control === document.activeElement;
}

// An id is a digest of its drawing, so a drawing that stays need not be laid out again.
function morphDefinitions(old, fresh) {
  const wanted = new Map([...fresh.children].map((drawing) => [drawing.id, drawing]));
  for (const drawing of [...old.children]) if (!wanted.delete(drawing.id)) drawing.remove();
  old.append(...wanted.values());
}

// Makes a control show what Python last said.
function revert(control) {
  if (control.options) {
    control.selectedIndex = Math.max(0, [...control.options].findIndex((o) => o.defaultSelected));
  } else if (control.type === "checkbox") {
    control.checked = control.defaultChecked;
  } else {
    control.value = control.defaultValue;
  }
}

// What every page uses. Whatever comes from a program or a lesson is set as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const filled = (text, ...parts) => text.replace(/%(\d)/g, (_, number) => parts[number - 1]);

function add(parent, tag, className = "", text = "") {
  const child = document.createElementNS(tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI, tag);
  if (className) child.setAttribute("class", className);
  child.textContent = text;
  return parent.appendChild(child);
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function addButton(parent, className, text, act) {
  add(parent, "button", className, text).addEventListener("click", act);
}

function addBlocks(parent, blocks) {
  for (const [tag, ...pieces] of blocks) {
    if (tag === "tr" && parent.lastChild?.localName !== "table") add(parent, "table");
    if (tag === "tr") add(parent.lastChild, "tr");
    const block = tag === "tr" || tag === "td" ? add(parent.lastChild.lastChild, "td") : add(parent, tag);
    for (const [text, classes] of pieces) {
      if (classes === "image") add(block, "img").src = "data:image/png;base64," + text;
      else add(block, "span", classes, text);
    }
  }
}

function showHeader(language) {
  document.documentElement.lang = language;
  document.title = byId("title").textContent = data.title;
  for (const [text, address] of data.navigation) add(byId("navigation"), "a", "", text).href = address;
}

// The furthest page of a lesson and their count, in either language. A browser may forbid storing them.
function progressOf(address, reached) {
  const key = "flowstep:" + new URL(address, location.href).pathname.replace(/(\.zh)?\.html$/, "");
  try {
    const known = JSON.parse(localStorage.getItem(key));
    if (reached && reached.page >= (known?.page ?? 0)) localStorage.setItem(key, JSON.stringify(reached));
    return known;
  } catch {
    return null;
  }
}

// Shows one step of the data at a time. Whatever comes from the program is set as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("data").textContent);
const slider = byId("slider");
const signs = {waiting: "…", ready: "▷", fired: "▶", done: "✓", blocked: "❚❚", woken: "↑", dead: "⊘", failed: "✕"};
const shown = {};

function add(parent, tag, className = "", text = "") {
  const child = document.createElementNS(tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI, tag);
  child.setAttribute("class", className);
  child.textContent = text;
  return parent.appendChild(child);
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function scrollWithin(pane, element) {
  const area = element.getBoundingClientRect();
  const seen = pane.getBoundingClientRect();
  if (area.top < seen.top || area.bottom > seen.bottom) pane.scrollTop += area.top - seen.top - seen.height / 3;
  if (pane.id === "picture" && (area.left < seen.left || area.right > seen.right))
    pane.scrollLeft += area.left - seen.left - seen.width / 3;
}

function drawPicture(picture) {
  const pane = byId("picture");
  pane.replaceChildren();
  const [, , width, height] = picture.extent;
  const fitting = Math.min((pane.clientWidth - 20) / width, (pane.clientHeight - 20) / height);
  const scale = Math.max(0.8, Math.min(1.2, fitting));
  const svg = set(add(pane, "svg"), {viewBox: picture.extent.join(" "), width: width * scale, height: height * scale,
                                     role: "img", "aria-label": run.words.graph});
  const arrow = set(add(svg, "marker"), {id: "arrow", refX: 9, refY: 5, markerWidth: 10, markerHeight: 10,
                                         orient: "auto", markerUnits: "userSpaceOnUse"});
  set(add(arrow, "path"), {d: "M0 0L10 5L0 10z"});
  shown.links = picture.links.map((link) => set(add(svg, "polyline"), {points: link.points}));
  shown.boxes = picture.boxes.map((box) => {
    const [x, y, width, height] = box.frame;
    const group = add(svg, "g");
    set(add(group, "rect"), {x, y, width, height, rx: 8});
    const middle = box.kind === "open" ? x + 10 : x + width / 2;
    set(add(group, "text", "name"), {x: middle, y: y + 20});
    set(add(group, "text"), {x: middle, y: y + 38});
    add(group, "title");
    return group;
  });
}

function fitText(element, text, width) {
  element.textContent = text;
  const share = (width - 10) / element.getComputedTextLength();
  if (share < 1) element.textContent = text.slice(0, Math.max(1, text.length * share - 1)) + "…";
}

function showGraph(step) {
  const picture = run.shared[step.picture];
  if (shown.picture !== picture) drawPicture(picture);
  shown.picture = picture;
  picture.links.forEach((link, index) => {
    const flow = run.shared[step.flows][index];
    shown.links[index].setAttribute("class", `link ${link.kind} flow${flow}`);
    const isDrawn = link.node < step.nodes && (!link.isStub || flow === "2" || flow === "3");
    shown.links[index].style.display = isDrawn ? "" : "none";
  });
  picture.boxes.forEach((box, index) => {
    const [mark, stress, value] = run.shared[run.shared[step.boxes][index]];
    const group = shown.boxes[index];
    group.setAttribute("class", `box ${box.kind} ${mark} ${stress}`);
    group.style.display = box.node < step.nodes ? "" : "none";
    const detail = box.kind === "open" ? "" : `${signs[mark] || ""} ${value || box.subtitle}`.trim();
    fitText(group.children[1], box.title, box.frame[2]);
    fitText(group.children[2], detail, box.frame[2]);
    group.children[3].textContent = `${box.title}\n${box.subtitle}\n${value}`;
  });
  if (shown.boxes[step.focus]) scrollWithin(byId("picture"), shown.boxes[step.focus]);
}

function showSource(step) {
  const file = run.files[step.file] || shown.file || run.files[0];
  byId("program").hidden = !file;
  if (!file) return;
  if (shown.file !== file) {
    byId("file").textContent = file.name;
    byId("source").replaceChildren();
    file.text.trimEnd().split("\n").forEach((text, row) => {
      if (!file.hidden.some(([first, last]) => first <= row + 1 && row + 1 <= last))
        add(byId("source"), "div", "", text).dataset.line = row + 1;
    });
  }
  shown.file = file;
  document.querySelector("#source .current")?.classList.remove("current");
  const line = document.querySelector(`#source [data-line="${step.line}"]`);
  line?.classList.add("current");
  if (line) scrollWithin(byId("program"), line);
}

function showLists(step) {
  const pane = byId("lists");
  pane.replaceChildren();
  step.lists.forEach((list, index) => {
    if (run.shared[list].length > 0) add(pane, "h2", "", run.words.lists[index]);
    for (const place of run.shared[list]) {
      const [title, note, value, detail, mark, isLit] = run.shared[place];
      const row = add(pane, "div", `row ${mark} ${isLit ? "lit" : ""}`);
      add(row, "span", "value", value);
      add(row, "b", "", title);
      add(row, "span", "note", note);
      add(row, "div", "detail", detail);
    }
  });
}

function show(index) {
  slider.value = index;
  const step = run.steps[slider.value];
  byId("position").textContent = run.words.position.replace("%1", step.number).replace("%2", run.lastStep);
  slider.setAttribute("aria-valuetext", byId("position").textContent);
  byId("sentence").textContent = run.shared[step.sentence];
  byId("console").textContent = run.printed.filter(([at]) => at <= step.events).map(([, text]) => text).join("");
  byId("output").scrollTop = byId("output").scrollHeight;
  byId("lesson").replaceChildren();
  for (const page of run.shared[step.page])
    page.forEach((text, place) => add(byId("lesson"), place === 0 ? "h2" : "p", "", text));
  showLists(step);
  showSource(step);
  showGraph(step);
}

function followAddress() {
  const wanted = Number(location.hash.replace("#step=", ""));
  show(Math.max(0, run.steps.filter((step) => step.number <= wanted).length - 1));
}

const move = (distance) => show(Number(slider.value) + distance);
document.documentElement.lang = run.words.language;
document.title = byId("title").textContent = run.title;
byId("back").textContent = "◀ " + run.words.back;
byId("step").textContent = run.words.step + " ▶";
byId("console-title").textContent = run.words.console;
set(slider, {max: run.steps.length - 1, "aria-label": run.words.slider});
byId("back").addEventListener("click", () => move(-1));
byId("step").addEventListener("click", () => move(1));
slider.addEventListener("input", () => move(0));
window.addEventListener("hashchange", followAddress);
document.addEventListener("keydown", (event) => {
  const distance = {ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1}[event.key];
  if (!distance) return;
  event.preventDefault();
  move(distance);
});
followAddress();

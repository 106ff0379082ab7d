// Draws the graph at a step, as the window does.
const signs = {waiting: "…", ready: "▷", fired: "▶", done: "✓", blocked: "❚❚", woken: "↑", dead: "⊘", failed: "✕"};
const drawn = {};

// Smaller type comes first, and only then is the text cut.
function addText(parent, className, text, x, y, room) {
  const element = set(add(parent, "text", className, text), {x, y});
  const share = text ? room / element.getComputedTextLength() : 1;
  if (share < 1) element.style.fontSize = parseFloat(getComputedStyle(element).fontSize) * Math.max(share, 0.75) + "px";
  if (share < 0.75) element.textContent = text.slice(0, Math.max(1, text.length * share / 0.75 - 1)) + "…";
  return element;
}

function addPill(parent, className, text, x, y, room) {
  if (!text) return;
  const pill = add(parent, "g", "pill " + className);
  const capsule = add(pill, "rect");
  const width = addText(pill, "", text, x, y + 15, room - 14).getComputedTextLength() + 14;
  set(capsule, {x: x - width / 2, y, width, height: 20, rx: 10});
}

function addMark(parent, mark, x, y) {
  const badge = add(parent, "g", "mark " + mark);
  set(add(badge, "circle"), {cx: x, cy: y, r: 10});
  set(add(badge, "text", "", signs[mark]), {x, y: y + 4});
}

function addSlots(parent, texts, x, y, width, rowHeight) {
  const columns = Math.ceil(texts.length / Math.ceil(texts.length / 6));
  texts.forEach((text, index) => {
    const slot = add(parent, "g", "slot " + (text === "?" ? "wanted" : text ? "full" : ""));
    const left = x + index % columns * width / columns, top = y + Math.floor(index / columns) * rowHeight;
    set(add(slot, "rect"), {x: left + 2, y: top + 2, width: width / columns - 4, height: rowHeight - 4, rx: 4});
    addText(slot, "", text, left + width / columns / 2, top + rowHeight / 2 + 5, width / columns - 8);
  });
}

function drawBox(group, box, look, isPointedAt) {
  const [x, y, width, height] = box.frame;
  const middle = x + width / 2;
  group.replaceChildren();
  group.setAttribute("class", `box ${box.kind} ${look.mark} ${look.stress}`);
  add(group, "title", "", [box.title, box.subtitle, look.value].join("\n"));
  if (isPointedAt) set(add(group, "rect", "pointer"), {x: x - 5, y: y - 5, width: width + 10, height: height + 10, rx: 12});
  set(add(group, "rect", "body"), {x, y, width, height, rx: 8});
  if (box.kind === "open") return addText(group, "name start", box.title, x + 12, y + 20, width - 20);
  if (box.kind === "queue") {
    const fill = addText(group, "fill end", look.value, x + width - 10, y + 21, width / 2).getComputedTextLength();
    addText(group, "name start", box.title, x + 12, y + 21, width - fill - 28);
    addSlots(group, look.slots, x + 6, y + 28, width - 12, 30);
  } else if (box.kind === "variable") {
    addText(group, "name start", box.title, x + 12, y + 21, width - 24);
    addText(group, "held start", look.value || "–", x + 12, y + 40, width - 24);
  } else {
    addText(group, "name", box.title, middle, y + 20, width - 12);
    addText(group, look.need ? "need" : "", look.need || box.subtitle, middle, y + 36, width - 12);
    addText(group, "", box.detail, middle, y + 52, width - 12);
    const [left, top, room] = box.badge;
    const trayWidth = Math.min(width, Math.max(100, 54 * look.slots.length));
    if (look.slots.length > 0) addSlots(group, look.slots, middle - trayWidth / 2, top, trayWidth, 28);
    else addPill(group, "result", look.value, left + room / 2, top, room);
  }
  addPill(group, "tag", look.tag, x + width - 30, y - 15, 140);
  if (signs[look.mark]) addMark(group, look.mark, x + 1, y + 1);
}

function drawPicture(picture) {
  byId("picture").replaceChildren();
  drawn.picture = picture;
  drawn.svg = set(add(byId("picture"), "svg"), {viewBox: picture.extent.join(" "), role: "img", "aria-label": data.words.graph});
  const arrow = set(add(drawn.svg, "marker"), {id: "arrow", refX: 9, refY: 5, markerWidth: 10, markerHeight: 10,
                                               orient: "auto", markerUnits: "userSpaceOnUse"});
  set(add(arrow, "path"), {d: "M0 0L10 5L0 10z"});
  drawn.links = picture.links.map((link) => set(add(drawn.svg, "polyline"), {points: link.points}));
  drawn.boxes = picture.boxes.map(() => add(drawn.svg, "g"));
  drawn.gradients = add(drawn.svg, "g");
  drawn.looks = [];
}

// Shows all of the picture if that can be read, or else the largest of those sets of boxes that can.
function frame(picture, subjects) {
  const pane = byId("picture"), smallest = 0.6;
  const fitting = ([, , width, height]) => Math.min((pane.clientWidth - 4) / width, (pane.clientHeight - 4) / height);
  const around = (frames) => {
    const left = Math.min(...frames.map(([x]) => x)) - 24, top = Math.min(...frames.map(([, y]) => y)) - 24;
    return [left, top, Math.max(...frames.map(([x, , width]) => x + width)) + 24 - left,
            Math.max(...frames.map(([, y, , height]) => y + height)) + 28 - top];
  };
  const areas = subjects.filter((boxes) => boxes.length > 0).map((boxes) => around(boxes.map((box) => picture.boxes[box].frame)));
  const area = areas.find((each) => fitting(each) >= smallest) ?? areas.at(-1);
  const scale = Math.min(1.2, Math.max(fitting(picture.extent), smallest, Math.min(0.8, area ? fitting(area) : 0.8)));
  const [left, top, width, height] = picture.extent;
  set(drawn.svg, {width: width * scale, height: height * scale});
  if (!area) return;
  pane.scrollLeft = (area[0] + area[2] / 2 - left) * scale - pane.clientWidth / 2;
  pane.scrollTop = (area[1] + area[3] / 2 - top) * scale - pane.clientHeight / 2;
}

function showGraph(step, pointedNodes) {
  const picture = data.shared[step.picture];
  if (drawn.picture !== picture) drawPicture(picture);
  drawn.gradients.replaceChildren();
  picture.links.forEach((link, index) => {
    const [flow, gradient] = data.shared[step.flows][index], line = drawn.links[index];
    const isDrawn = link.node < step.nodes && (!link.isStub || flow === 2 || flow === 3);
    line.setAttribute("class", `link ${link.kind} flow${flow}`);
    line.style.display = isDrawn ? "" : "none";
    const middle = isDrawn && gradient && line.getPointAtLength(line.getTotalLength() * 0.6);
    if (middle) addPill(drawn.gradients, "gradient", gradient, middle.x + 44, middle.y - 8, 160);
  });
  const pointed = pointedNodes.map((node) => picture.boxOfNode[node]).filter((box) => box >= 0);
  const waiting = [];
  picture.boxes.forEach((box, index) => {
    const place = data.shared[step.boxes][index], look = data.shared[place];
    const key = box.node < step.nodes ? `${place} ${pointed.includes(index)}` : "";
    if (key && key !== drawn.looks[index]) drawBox(drawn.boxes[index], box, look, pointed.includes(index));
    if (!key) drawn.boxes[index].replaceChildren();
    drawn.looks[index] = key;
    if (key && (look.mark === "blocked" || box.kind === "queue")) waiting.push(index);
  });
  const subject = pointed.length > 0 ? pointed : picture.boxes[step.focus] ? [step.focus] : [];
  frame(picture, [[...subject, ...waiting], subject, subject.slice(0, 1)]);
}

function showLegend() {
  const legend = byId("legend");
  legend.firstElementChild.textContent = data.words.legend;
  const addEntry = (meaning) => {
    const entry = add(legend, "div");
    const sample = set(add(entry, "svg"), {width: 40, height: 22});
    add(entry, "span", "", meaning);
    return sample;
  };
  for (const [mark, meaning] of data.words.marks) addMark(addEntry(meaning), mark, 20, 11);
  for (const [kind, meaning] of data.words.links) set(add(addEntry(meaning), "polyline", "link " + kind), {points: "2,11 38,11"});
}

// Shows one step of one run at a time. Runs under other schedules branch off the first.
const slider = byId("slider");
const hasLesson = data.pages.length > 0;
const shown = {run: data.runs[0], index: 0};

function scrollWithin(pane, element) {
  const area = element.getBoundingClientRect(), seen = pane.getBoundingClientRect();
  if (area.top < seen.top || area.bottom > seen.bottom) pane.scrollTop += area.top - seen.top - seen.height / 3;
}

function showSource(step) {
  const file = data.files[step.file] || shown.file || data.files[0];
  byId("program").hidden = !file;
  if (!file) return;
  if (shown.file !== file) {
    byId("file").textContent = file.name;
    byId("source").replaceChildren();
    file.lines.forEach(([line, text], index) =>
      set(add(byId("source"), "div", "", text), {"data-line": line, "data-number": index + 1}));
  }
  shown.file = file;
  const [first, limit] = hasLesson && file === data.files[0] ? currentPage().lines : [0, 0];
  for (const row of byId("source").children) {
    const line = Number(row.dataset.line);
    row.className = line === step.line ? "current" : line > first && line < limit ? "of-page" : "";
  }
  const isAhead = hasLesson && !hasArrived(step) && step.line < first;
  const row = (isAhead && document.querySelector("#source .of-page")) || document.querySelector("#source .current");
  if (row) scrollWithin(byId("program"), row);
}

function showLists(step) {
  const pane = byId("lists");
  pane.replaceChildren();
  step.lists.forEach((list, index) => {
    if (data.shared[list].length > 0) add(pane, "h2", "", data.words.lists[index]);
    for (const place of data.shared[list]) {
      const [title, note, value, detail, mark, isLit, slots] = data.shared[place];
      const row = add(pane, "div", `row ${mark} ${isLit ? "lit" : ""}`);
      add(row, "span", "value", value);
      add(row, "b", "", title);
      add(row, "span", "note", note);
      add(row, "div", "detail", detail);
      const cells = slots.length > 0 && add(row, "div", "slots");
      for (const text of slots) add(cells, "span", text === "?" ? "wanted" : text ? "full" : "", text);
    }
  });
}

// One run for each way to go on from here, among those that have come here in the same way.
function waysOn() {
  const isSame = (one, other) => one?.thread === other?.thread && one?.sentence === other?.sentence;
  const past = shown.run.steps.slice(0, shown.index + 1), ways = [];
  const maySteer = !hasLesson || currentPage().means === "schedule";
  // The first run has had no schedule, and is cut into other steps than those that have.
  const scheduled = maySteer ? data.runs.slice(1).filter((run) => past.every((step, index) => isSame(step, run.steps[index]))) : [];
  for (const run of scheduled.length > 0 ? scheduled : [shown.run]) {
    const next = run.steps[shown.index + 1];
    if (next && !ways.some((way) => isSame(way.next, next))) ways.push({run, next});
  }
  return ways.sort((one, other) => data.shared[one.next.thread].localeCompare(data.shared[other.next.thread]));
}

function showControls(step) {
  const ways = waysOn();
  byId("threads").replaceChildren();
  for (const {run, next} of ways.length > 1 ? ways : []) {
    const hasTwin = ways.filter((way) => way.next.thread === next.thread).length > 1;
    const label = hasTwin ? data.shared[next.sentence][0].slice(1).map(([text]) => text).join("")
                          : filled(data.words.moves, data.shared[next.thread]);
    addButton(byId("threads"), "leading", label, () => show(shown.index + 1, run));
  }
  byId("step").hidden = ways.length > 1;
  byId("step").disabled = ways.length === 0;
  byId("back").disabled = shown.index === 0;
  slider.max = shown.run.steps.length - 1;
  slider.value = shown.index;
  byId("position").textContent = filled(data.words.position, step.number, shown.run.lastStep);
  slider.setAttribute("aria-valuetext", byId("position").textContent);
  byId("bookmarks").value = data.bookmarks.findIndex((bookmark) => bookmark.step === step.number);
}

function show(index, run = shown.run) {
  Object.assign(shown, {run, index: Math.max(0, Math.min(index, run.steps.length - 1))});
  const step = run.steps[shown.index];
  if (hasLesson) {
    followStep(step);
    showLesson(step, step.number === run.lastStep ? run.objections[lesson.page] : undefined, (choice) => {
      lesson.guesses.set(lesson.page, choice);
      showNumber(currentPage().step);
    });
  }
  byId("sentence").replaceChildren();
  addBlocks(byId("sentence"), data.shared[step.sentence]);
  byId("console").textContent = run.printed.filter(([at]) => at <= step.events).map(([, text]) => text).join("");
  byId("output").scrollTop = byId("output").scrollHeight;
  showControls(step);
  showLists(step);
  showSource(step);
  showGraph(step, hasLesson && step.number === currentPage().step ? currentPage().nodes : []);
}

const showNumber = (number) => show(data.runs[0].steps.filter((step) => step.number <= number).length - 1, data.runs[0]);
const showPage = (page) => showNumber(turnTo(Math.max(0, Math.min(page, data.pages.length - 1))));

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  if (hasLesson && !address.has("step")) showPage((Number(address.get("page")) || 1) - 1);
  else showNumber(Number(address.get("step")));
}

function goOn() {
  const isOpen = !hasArrived(shown.run.steps[shown.index]) && !isExercise(currentPage());
  if (isOpen) showNumber(currentPage().step);
  else showPage(lesson.page + 1);
}

function goToBookmark() {
  const bookmark = data.bookmarks[byId("bookmarks").value];
  if (bookmark && data.pages[bookmark.page]) lesson.page = bookmark.page;
  if (bookmark) showNumber(bookmark.step);
}

const buttons = {
  back: ["◀ " + data.words.back, () => show(shown.index - 1)],
  step: [data.words.step + " ▶", () => show(shown.index + 1, waysOn()[0].run)],
  again: [data.words.again, () => showPage(lesson.page)],
  previous: [data.words.previous, () => showPage(lesson.page - 1)],
  next: [data.words.next, goOn],
};
for (const [id, [text, act]] of Object.entries(buttons)) {
  byId(id).textContent = text;
  byId(id).addEventListener("click", act);
}
showHeader(data.words.language);
showLegend();
byId("lesson").hidden = !hasLesson;
byId("console-title").textContent = data.words.console;
byId("bookmarks").hidden = data.bookmarks.length === 0;
set(byId("bookmarks"), {"aria-label": data.words.bookmarks});
[data.words.bookmarks, ...data.bookmarks.map((bookmark) => bookmark.name)].forEach((name, index) =>
  set(add(byId("bookmarks"), "option", "", name), {value: index - 1}));
byId("bookmarks").addEventListener("change", goToBookmark);
set(slider, {"aria-label": data.words.slider});
slider.addEventListener("input", () => show(Number(slider.value)));
window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", () => show(shown.index));
document.addEventListener("keydown", (event) => {
  const button = byId({ArrowLeft: "back", PageUp: "back", ArrowRight: "step", PageDown: "step"}[event.key]);
  if (!button || button.hidden || event.target.localName === "select") return;
  event.preventDefault();
  button.click();
});
followAddress();

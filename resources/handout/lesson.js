// The page of a lesson. It follows the step, and the step follows it.
const lesson = {page: 0, guesses: new Map()};
const currentPage = () => data.pages[lesson.page];
const isExercise = (page) => page.role === "try" || page.role === "challenge";
const hasArrived = (step) => step.number >= currentPage().step;

function followStep(step) {
  const page = currentPage();
  if (isExercise(page) || (step.number <= page.step && step.number >= (data.pages[lesson.page - 1]?.step ?? 0))) return;
  const first = data.pages.findIndex((each) => each.step >= step.number);
  lesson.page = first >= 0 ? first : data.pages.length - 1;
}

// The step at which a page begins.
function turnTo(index) {
  lesson.page = index;
  const page = currentPage();
  if (page.means === "schedule") return page.start;
  return page.role === "predict" && !lesson.guesses.has(index) ? data.pages[index - 1]?.step ?? 0 : page.step;
}

function addChoices(parent, page, isRevealed, choose) {
  const guess = lesson.guesses.get(lesson.page);
  page.choices.forEach(({text, isRight}, index) => {
    if (!isRevealed) addButton(parent, "choice", `${String.fromCharCode(65 + index)}.  ${text}`, () => choose(index));
    else if (isRight) add(parent, "p", "verdict right", "✓ " + (guess === index ? filled(data.words.right, text) : text));
    else if (guess === index) add(parent, "p", "verdict wrong", "✗ " + filled(data.words.wrong, text));
  });
}

// `objection` is why the run does not solve the page. There is none before its end.
function showLesson(step, objection, choose) {
  const page = currentPage(), text = byId("text"), words = data.words;
  const isOpen = !hasArrived(step) && !isExercise(page);
  text.replaceChildren();
  addBlocks(text, page.text);
  addChoices(text, page, !isOpen, choose);
  if (page.role === "predict" && !isOpen) addBlocks(text, page.answer);
  if (page.means !== "schedule" && isExercise(page)) add(text, "p", "verdict", words.needsApp);
  else if (page.means === "schedule" && objection === undefined) add(text, "p", "verdict", words.steer);
  else if (page.means === "schedule" && objection) add(text, "p", "verdict wrong", `✗ ${words.missed} ${objection}`);
  else if (page.means === "schedule") add(text, "p", "verdict right", "✓ " + words.solved);
  byId("page").textContent = filled(words.page, lesson.page + 1, data.pages.length);
  byId("again").hidden = page.means !== "schedule";
  byId("previous").disabled = lesson.page === 0;
  byId("next").textContent = isOpen && page.role === "predict" ? words.reveal : words.next;
  byId("next").disabled = !isOpen && lesson.page + 1 === data.pages.length;
  progressOf(location.pathname, {page: lesson.page, count: data.pages.length});
}

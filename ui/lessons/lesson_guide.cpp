#include "ui/lessons/lesson_guide.h"

#include <algorithm>

namespace flowstep {

std::vector<NodeRef> nodesOfPage(const Page& page, const ClaimChecker& checker,
                                 const Moment& moment) {
    std::vector<NodeRef> nodes;
    if (page.isExercise())
        return nodes;
    for (const Claim& claim : claimsIn(page.role == Role::Predict ? page.answer : page.text))
        if (const NodeRef node = checker.nodeOf(claim);
            moment.has(node) && std::ranges::count(nodes, node) == 0)
            nodes.push_back(node);
    return nodes;
}

LessonGuide::LessonGuide(Workspace& workspace, LessonProgress progress)
    : m_workspace(workspace), m_progress(progress) {
    connect(&workspace, &Workspace::runReplaced, this, &LessonGuide::startOver);
    workspace.afterFlush(this, Change::Cursor, [this](Changes) { follow(); });
}

void LessonGuide::startOver() {
    m_steps = {};
    m_hasText = false;
    m_goal.reset();
    m_knownWhenSent.reset();
    if (std::exchange(m_program, m_workspace.filePath()) == m_workspace.filePath())
        return;
    m_lesson = {};
    m_workspace.setDebugOption(&DebugOptions::isLesson, false);
    m_firstText.clear();
    m_guesses.clear();
    m_rightChoices.clear();
    m_hintedPage = m_builtInIndex = -1;
    m_startPage.reset();
    m_page = 0;
}

void LessonGuide::takeUpText() {
    const std::string& text = m_workspace.recording().structure().files[0].text;
    m_hasText = true;
    if (m_firstText.empty()) {
        m_firstText = m_progress.originalOf(text);
        const QStringList names = builtInLessons();
        for (int index = 0; index < names.size(); ++index)
            if (builtInLesson(names[index]).toStdString() == text)
                m_builtInIndex = index;
    }
    m_lesson = Lesson(text);
    m_workspace.setDebugOption(&DebugOptions::isLesson, hasLesson());
    m_page = nearestPage(m_page);
    if (hasLesson() && page().role == Role::Challenge && text != m_firstText)
        m_progress.noteEdit(text, m_firstText);
    if (m_goal && *m_goal >= std::ssize(m_lesson.pages))
        m_goal = hasLesson() ? std::optional(nearestPage(*m_goal)) : std::nullopt;
    m_workspace.updates().post(Change::Lesson);
}

int LessonGuide::nearestPage(int page) const {
    return std::max(0, std::min(page, static_cast<int>(m_lesson.pages.size()) - 1));
}

void LessonGuide::follow() {
    const Recording& recording = m_workspace.recording();
    const RunSource& source = m_workspace.source();
    if (!m_hasText && !source.isOpening()) {
        if (!recording.structure().files.empty())
            takeUpText();
        else if (!source.isAlive() && std::exchange(m_goal, {})) // The text will never come.
            m_workspace.updates().post(Change::Lesson);
    }
    if (!m_hasText || !hasLesson())
        return;
    m_workspace.updates().post(Change::Lesson);
    const auto& stop = recording.live().stop;
    m_steps.update(m_lesson, recording, !source.isAlive() || (stop && isStall(stop->reason)));
    if (const auto start = std::exchange(m_startPage, {}))
        return turnTo(*start);
    if (m_goal)
        return travelOn();
    const StepNumber step = m_workspace.cursor().step();
    if (!page().isExercise() && (step < m_steps.of(m_page - 1).value_or(step + 1) ||
                                 step > m_steps.of(m_page).value_or(step)))
        m_page = m_steps.pageAt(step, m_lesson);
    pointAtNodes();
    noteAnswer();
}

void LessonGuide::noteAnswer() {
    if (page().role != Role::Predict || !hasArrived() || isEdited() ||
        m_rightChoices.contains(m_page))
        return;
    std::set<int> right;
    for (int choice = 0; choice < page().choices.size(); ++choice)
        if (isRight(choice))
            right.insert(choice);
    m_rightChoices[m_page] = right;
}

bool LessonGuide::isRight(int choice) const {
    return isEdited() && m_rightChoices.contains(m_page)
               ? m_rightChoices.at(m_page).contains(choice)
               : claimChecker().confirmsAllOf(page().choices.at(choice));
}

bool LessonGuide::isEdited() const {
    const auto& files = m_workspace.recording().structure().files;
    return !files.empty() && files[0].text != m_firstText;
}

void LessonGuide::pointAtNodes() {
    std::vector<NodeRef> nodes;
    if (hasArrived())
        nodes = nodesOfPage(page(), claimChecker(), m_workspace.moment());
    if (nodes != m_workspace.viewOptions().pointedAt)
        m_workspace.setViewOption(&ViewOptions::pointedAt, std::move(nodes));
}

void LessonGuide::travelTo(int page) {
    m_workspace.takeUpEdits();
    m_goal = page;
    m_knownWhenSent.reset();
    follow();
}

void LessonGuide::travelOn() {
    if (m_workspace.source().status() == RunSource::Status::Moving)
        return;
    if (const auto step = m_steps.of(*m_goal)) {
        m_goal.reset();
        m_workspace.cursor().seek(*step);
        follow();
    } else if (std::exchange(m_knownWhenSent, m_steps.knownCount()) == m_steps.knownCount()) {
        m_goal.reset(); // The user has paused it, or has a breakpoint on the way.
        follow();
    } else {
        m_workspace.cursor().runOnTo(
            {.stride = Stride::Continue,
             .breakpoints = m_steps.nextGoals(m_lesson, m_workspace.recording())});
    }
}

bool LessonGuide::hasArrived() const {
    const auto step = m_steps.of(m_page);
    return !m_goal && step && m_workspace.moment().state().step >= *step;
}

std::optional<int> LessonGuide::guess() const {
    return m_guesses.contains(m_page) ? std::optional(m_guesses.at(m_page)) : std::nullopt;
}

ClaimChecker LessonGuide::claimChecker() const {
    return {m_workspace.moment(),
            m_steps.startOf(page().isExercise() ? 0 : m_page, m_workspace.recording())};
}

void LessonGuide::next() {
    if (!hasLesson() || m_goal)
        return;
    if (!hasArrived() && !page().isExercise())
        travelTo(m_page);
    else if (m_page + 1 < m_lesson.pages.size())
        turnTo(m_page + 1);
}

void LessonGuide::previous() {
    if (!hasLesson() || m_page == 0)
        return;
    m_workspace.cursor().pause();
    travelTo(--m_page);
}

void LessonGuide::turnTo(int page) {
    m_page = nearestPage(page);
    m_workspace.select({});
    if (this->page().startPage)
        return restartChallenge();
    travelTo(this->page().role == Role::Predict && !guess() ? m_page - 1 : m_page);
}

void LessonGuide::show(int page) {
    if (page >= 0 && page < m_lesson.pages.size())
        m_page = page;
    follow();
}

void LessonGuide::showHint() {
    m_hintedPage = m_page;
    m_workspace.updates().post(Change::Lesson);
}

void LessonGuide::startAt(Place place) {
    m_startPage = place.page;
    m_guesses = std::move(place.guesses);
    follow();
}

void LessonGuide::choose(int choice) {
    if (!hasLesson() || hasArrived() || m_goal || choice >= page().choices.size())
        return;
    m_guesses[m_page] = choice;
    travelTo(m_page);
}

void LessonGuide::restartChallenge() {
    const int start = page().startPage.value_or(-1);
    m_workspace.restart();
    travelTo(start);
}

} // namespace flowstep

#include "ui/presenter/rehearsal.h"

#include "ui/files/file_prompt.h"
#include "ui/source/saved_run.h"
#include "ui/widgets/export_prompt.h"
#include "ui/workspace/wording.h"

#include <QDir>

#include <algorithm>

namespace flowstep {

Rehearsal::Rehearsal(Workspace& workspace, DocumentManager& documents, QWidget& window)
    : QObject(&documents), m_workspace(workspace), m_documents(documents), m_window(window) {
    documents.mayDropRun = [this] { return mayDrop(); };
    connect(&documents, &DocumentManager::opened, this, [this] {
        keep(nullptr);
        m_rehearsed = {};
        m_isUnsaved = false;
        m_visited = 0;
    });
    connect(&workspace, &Workspace::loaded, this, [this] {
        if (auto* saved = qobject_cast<SavedRun*>(&m_workspace.source()))
            connect(saved, &SavedRun::rehearsalRead, this,
                    [this, saved](const SavedRehearsal& rehearsed) {
                        if (m_isUnsaved) // The file was only read again.
                            return;
                        m_rehearsed = rehearsed;
                        keep(saved);
                        m_workspace.setBreakpoints(rehearsed.breakpoints);
                    });
    });
    connect(&workspace, &Workspace::breakpointsSet, this, &Rehearsal::publish);
    connect(&workspace.saver(), &RecordingSaver::aboutToSave, this, &Rehearsal::addTo);
    connect(&workspace.saver(), &RecordingSaver::saved, this,
            [this](const QString& problem) { m_isUnsaved &= !problem.isEmpty() || !m_savesAll; });
}

void Rehearsal::keep(RunSource* run) {
    if (m_run)
        m_run->isKept = false;
    m_run = run;
    if (m_run)
        m_run->isKept = true;
}

void Rehearsal::publish() {
    if (!isOnDetour())
        m_rehearsed.breakpoints = m_workspace.breakpoints();
    m_workspace.updates().post(Change::View);
}

/// A recording gets the bookmarks that its run has passed.
void Rehearsal::addTo(RunSource& run) {
    SavedRehearsal saved = m_rehearsed;
    m_savesAll = std::erase_if(saved.bookmarks, [&](const Bookmark& bookmark) {
                     return !hasPassed(run, bookmark);
                 }) == 0;
    if (run.status() != RunSource::Status::Recorded) {
        saved.arguments.clear();
        for (const QString& argument : run.launch().arguments)
            saved.arguments.push_back(argument.toStdString());
    }
    run.spool().rehearsed = saved.bookmarks.empty() ? std::nullopt : std::optional(saved);
}

bool Rehearsal::hasPassed(const RunSource& run, const Bookmark& bookmark) const {
    if (&run == m_run)
        return true;
    const Recording& recording = run.recording();
    return bookmark.step >= recording.firstStep() && bookmark.step <= recording.lastStep() &&
           recording.momentAt(bookmark.step).state().fingerprint == bookmark.fingerprint;
}

/// A run that was only started again, and has not been interfered with, is as good as the rehearsed
/// one as far as it has come.
bool Rehearsal::isOnDetour() const {
    const RunSource& shown = m_workspace.source();
    return m_run && &shown != m_run &&
           (shown.origin || !shown.recording().structure().choices.empty());
}

std::optional<int> Rehearsal::present() const {
    const State& state = m_workspace.moment().state();
    const auto found = std::ranges::find(bookmarks(), state.step, &Bookmark::step);
    return isOnDetour() || found == bookmarks().end() ||
                   (&m_workspace.source() != m_run && found->fingerprint != state.fingerprint)
               ? std::nullopt
               : std::optional<int>(found - bookmarks().begin());
}

bool Rehearsal::adoptRunInView() {
    std::vector<Bookmark> kept = bookmarks();
    const auto lost = std::erase_if(kept, [this](const Bookmark& bookmark) {
        return !hasPassed(m_workspace.source(), bookmark);
    });
    if (lost > 0 && askUser(m_window, tr("Bookmarks"),
                            tr("This run has left the rehearsed one. To mark it drops the "
                               "bookmarks that it has not passed: %1.")
                                .arg(lost),
                            {tr("Drop Them"), tr("Cancel")}) != 0)
        return false;
    m_rehearsed.bookmarks = kept;
    keep(&m_workspace.source());
    return true;
}

void Rehearsal::add(Bookmark bookmark) {
    // A restarted run may stand at a step that the rehearsed one has too.
    const bool isOfRehearsed =
        m_run && !isOnDetour() && bookmark.step <= m_run->recording().lastStep() &&
        m_run->recording().momentAt(bookmark.step).state().fingerprint == bookmark.fingerprint;
    if (!isOfRehearsed && !adoptRunInView())
        return;
    std::vector<Bookmark>& all = m_rehearsed.bookmarks;
    std::erase_if(all, [&](const Bookmark& other) { return other.step == bookmark.step; });
    const auto place = std::ranges::lower_bound(all, bookmark.step, {}, &Bookmark::step);
    m_visited = static_cast<int>(place - all.begin());
    all.insert(place, std::move(bookmark));
    m_isUnsaved = true;
    publish();
}

void Rehearsal::remove(int index) {
    m_rehearsed.bookmarks.erase(m_rehearsed.bookmarks.begin() + index);
    if (bookmarks().empty())
        keep(nullptr);
    m_isUnsaved = true;
    publish();
}

void Rehearsal::goTo(int index) {
    if (bookmarks().empty())
        return;
    m_visited = std::clamp<int>(index, 0, std::ssize(bookmarks()) - 1);
    const Bookmark bookmark = bookmarks()[m_visited];
    if (m_run && (isOnDetour() || !hasPassed(m_workspace.source(), bookmark)))
        m_workspace.showRun(*m_run);
    m_workspace.travelTo(bookmark.step);
    emit reached(bookmark);
}

void Rehearsal::walk(bool goesBack) {
    if (isOnDetour())
        return goTo(m_visited + (goesBack ? 0 : 1));
    const StepNumber step = m_workspace.moment().state().step;
    const auto index = goesBack ? std::ranges::lower_bound(bookmarks(), step, {}, &Bookmark::step) -
                                      bookmarks().begin() - 1
                                : std::ranges::upper_bound(bookmarks(), step, {}, &Bookmark::step) -
                                      bookmarks().begin();
    if (index >= 0 && index < std::ssize(bookmarks()))
        goTo(static_cast<int>(index));
}

Launch Rehearsal::liveLaunch() const {
    const Structure& structure = m_workspace.recording().structure();
    Launch launch{.program = qt(structure.graphPath),
                  .seed = static_cast<int>(structure.start.seed),
                  .preset = structure.start.preset};
    if (!structure.files.empty())
        launch.program = qt(structure.files[0].path);
    const QDir home = QFileInfo(launch.program).dir();
    launch.workingFolder = home.exists() ? home.path() : QFileInfo(m_workspace.filePath()).path();
    if (structure.schedule)
        launch.schedule = qt(toText(*structure.schedule));
    for (const std::string& argument : m_rehearsed.arguments)
        launch.arguments << qt(argument);
    return launch;
}

void Rehearsal::goLive() {
    QString question =
        tr("This runs the program that is in the recording, with all your rights, as far "
           "as step %1. Do so only if you trust it.")
            .arg(countText(m_workspace.moment().state().step));
    // The Program pane shows none of this code.
    QStringList code;
    for (const event::Chosen& choice : m_workspace.recording().structure().choices)
        if (choice.order.kind == OrderKind::Evaluate && !choice.order.values.empty())
            code << qt(choice.order.values[0]);
    for (const Breakpoint& breakpoint : m_workspace.breakpoints())
        if (!breakpoint.condition.empty())
            code << qt(breakpoint.condition);
    if (!code.isEmpty())
        question += "\n\n" + tr("It also runs this, from the console and from conditions:") + "\n" +
                    code.join('\n');
    if (askUser(m_window, tr("Go Live"), question, {tr("Run It"), tr("Cancel")}) != 0)
        return;
    m_workspace.branch(liveLaunch());
}

bool Rehearsal::mayDrop() {
    if (!m_isUnsaved || bookmarks().empty())
        return true;
    const int choice = askUser(m_window, tr("Unsaved Work"),
                               tr("Do you want to save the bookmarks, with their recording?"),
                               {tr("Save"), tr("Discard"), tr("Cancel")});
    if (choice != 0)
        return choice == 1;
    const QString path = askWhereToRecord(m_window, m_documents.placeToSave(), m_workspace);
    if (path.isEmpty())
        return false;
    m_workspace.saver().save(*m_run, path);
    m_workspace.saver().finish();
    return !m_isUnsaved;
}

} // namespace flowstep

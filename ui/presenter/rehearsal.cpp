#include "ui/presenter/rehearsal.h"

#include "ui/files/file_prompt.h"
#include "ui/files/whole_file.h"
#include "ui/source/saved_run.h"
#include "ui/widgets/export_prompt.h"
#include "ui/workspace/wording.h"

#include <QDir>

#include <algorithm>

namespace flowstep {

Rehearsal::Rehearsal(Workspace& workspace, DocumentManager& documents, QWidget& window)
    : QObject(&documents), m_workspace(workspace), m_documents(documents), m_window(window) {
    documents.mayDropRun = [this] { return m_isReturning || mayDrop(); };
    connect(&documents, &DocumentManager::opened, this, [this] {
        m_keptPath.clear();
        m_rehearsed = {};
        if (m_isReturning)
            return;
        m_source.clear();
        m_isUnsaved = false;
        m_visited = 0;
    });
    connect(&workspace, &Workspace::loaded, this, [this] {
        keepAside();
        if (const auto* saved = qobject_cast<SavedRun*>(&m_workspace.source()))
            connect(saved, &SavedRun::rehearsalRead, this, [this](const SavedRehearsal& rehearsed) {
                m_rehearsed = rehearsed;
                m_workspace.setBreakpoints(rehearsed.breakpoints);
            });
    });
    connect(&workspace, &Workspace::breakpointsSet, this, &Rehearsal::publish);
    workspace.afterFlush(this, Change::Cursor, [this](Changes) {
        if (m_isReturning && !m_workspace.source().isOpening() &&
            m_workspace.recording().lastStep() > 0)
            arrive();
    });
    connect(&m_workspace.spool(), &Spool::saved, this,
            [this](const QString& problem) { m_isUnsaved &= !problem.isEmpty() || isOnDetour(); });
}

/// The spool still has the run that is being replaced.
void Rehearsal::keepAside() {
    if (m_source.isEmpty())
        m_source = m_workspace.launch().program;
    if (bookmarks().empty() || isOnDetour() ||
        m_workspace.source().status() == RunSource::Status::Recorded)
        return;
    const QDir folder(m_documents.temporaryPath(QStringLiteral("detour%1").arg(++m_detours)));
    folder.mkpath(".");
    m_keptPath = folder.filePath(QFileInfo(m_source).completeBaseName() + ".flowtrace");
    m_workspace.spool().save(m_keptPath);
    m_workspace.spool().rehearsed.reset();
}

void Rehearsal::publish() {
    if (!isOnDetour()) {
        m_rehearsed.breakpoints = m_workspace.breakpoints();
        if (m_workspace.source().status() != RunSource::Status::Recorded) {
            m_rehearsed.arguments.clear();
            for (const QString& argument : m_workspace.launch().arguments)
                m_rehearsed.arguments.push_back(argument.toStdString());
        }
        m_workspace.spool().rehearsed =
            bookmarks().empty() ? std::nullopt : std::optional(m_rehearsed);
    }
    m_workspace.updates().post(Change::View);
}

std::optional<int> Rehearsal::present() const {
    const StepNumber step = m_workspace.moment().state().step;
    const auto found = std::ranges::find(bookmarks(), step, &Bookmark::step);
    return isOnDetour() || found == bookmarks().end()
               ? std::nullopt
               : std::optional<int>(found - bookmarks().begin());
}

bool Rehearsal::adoptDetour() {
    std::vector<Bookmark> kept = bookmarks();
    const auto lost = std::erase_if(kept, [this](const Bookmark& bookmark) {
        const State state = m_workspace.recording().momentAt(bookmark.step).state();
        return state.step != bookmark.step || state.fingerprint != bookmark.fingerprint;
    });
    if (lost > 0 && askUser(m_window, tr("Bookmarks"),
                            tr("This run has left the rehearsed one. To mark it drops the "
                               "bookmarks that it has not passed: %1.")
                                .arg(lost),
                            {tr("Drop Them"), tr("Cancel")}) != 0)
        return false;
    m_rehearsed.bookmarks = kept;
    m_keptPath.clear();
    return true;
}

void Rehearsal::add(Bookmark bookmark) {
    if (isOnDetour() && !adoptDetour())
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
    m_isUnsaved = true;
    publish();
}

void Rehearsal::goTo(int index) {
    if (bookmarks().empty() || m_isReturning)
        return;
    m_visited = index;
    if (!isOnDetour())
        return arrive();
    m_workspace.spool().finishSaving();
    m_isReturning = true;
    const QString kept = m_keptPath;
    if (!m_documents.open({.program = kept}) ||
        m_workspace.source().status() != RunSource::Status::Recorded)
        m_isReturning = false;
}

void Rehearsal::arrive() {
    m_isReturning = false;
    if (bookmarks().empty())
        return;
    m_visited = std::clamp<int>(m_visited, 0, std::ssize(bookmarks()) - 1);
    const Bookmark bookmark = bookmarks()[m_visited];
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

/// The recording's own copy of the program runs, whatever has become of the file.
Launch Rehearsal::liveLaunch() const {
    const Structure& structure = m_workspace.recording().structure();
    Launch launch{.program = qt(structure.graphPath),
                  .seed = static_cast<int>(structure.start.seed),
                  .preset = structure.start.preset};
    if (!structure.files.empty()) {
        launch.program = qt(structure.files[0].path);
        launch.unsavedText = m_documents.temporaryPath("recorded");
        complain(m_window, writeWhole(launch.unsavedText,
                                      QByteArray::fromStdString(structure.files[0].text)));
    }
    const QDir home = QFileInfo(launch.program).dir();
    launch.workingFolder = home.exists() ? home.path() : QFileInfo(m_source).path();
    if (structure.schedule)
        launch.schedule = qt(toText(*structure.schedule));
    for (const std::string& argument : m_rehearsed.arguments)
        launch.arguments << qt(argument);
    return launch;
}

void Rehearsal::goLive() {
    if (askUser(m_window, tr("Go Live"),
                tr("This runs the program that is in the recording, with all your rights, as far "
                   "as step %1. Do so only if you trust it.")
                    .arg(countText(m_workspace.moment().state().step)),
                {tr("Run It"), tr("Cancel")}) != 0)
        return;
    const std::vector<Breakpoint> breakpoints = m_workspace.breakpoints();
    m_workspace.branch(liveLaunch());
    m_workspace.setBreakpoints(breakpoints);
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
    m_workspace.spool().finishSaving();
    if (QFile kept(m_keptPath); isOnDetour()) {
        const QString problem =
            kept.open(QIODevice::ReadOnly) ? writeWhole(path, kept.readAll()) : kept.errorString();
        complain(m_window, problem);
        return problem.isEmpty();
    }
    m_workspace.spool().save(path);
    m_workspace.spool().finishSaving();
    return !m_isUnsaved;
}

} // namespace flowstep

#include "ui/docks/docks.h"

#include "ui/lessons/lesson_guide.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

#include <algorithm>

namespace flowstep {
namespace {

/// Raise it when an older arrangement of the docks cannot be restored.
constexpr int arrangementVersion = 1;

/// Without a layout it would ask for a negative size.
QWidget* emptyTitle() {
    auto* title = new QWidget;
    (new QHBoxLayout(title))->setContentsMargins({});
    return title;
}

} // namespace

Docks::Docks(QMainWindow& window, const PaneContext& context, QMenu& menu, QSettings& settings)
    : m_window(window), m_workspace(context.workspace), m_guide(context.guide),
      m_settings(settings) {
    for (Pane& pane : paneTable())
        add(std::move(pane), context, menu);
    m_movable = menu.addAction(tr("&Move Panes"), this, &Docks::showNeededTitles);
    m_movable->setCheckable(true);
    menu.addAction(tr("&Reset Panes"), this, &Docks::reset);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    showNeededTitles();

    connect(&window, &QMainWindow::tabifiedDockWidgetActivated, this,
            [this](const QDockWidget* chosen) {
                if (const Dock& dock = dockOf(chosen->widget()); dock.pane.needsRoom)
                    bringToFront(dock);
            });
    connect(&context.workspace, &Workspace::paneWanted, this,
            [this](const QWidget* content) { bringToFront(dockOf(content)); });
    connect(&context.workspace, &Workspace::paneDismissed, this,
            [this](const QWidget* content) { dockOf(content).widget->hide(); });
    context.workspace.afterFlush(this, Change::Content | Change::Lesson,
                                 [this](Changes changes) { follow(changes); });
}

void Docks::add(Pane pane, const PaneContext& context, QMenu& menu) {
    auto* widget = new QDockWidget(pane.title, &m_window);
    widget->setObjectName(pane.name);
    widget->setWidget(pane.make(context));
    // Or after a click in another pane, the keys that step would still type into the editor.
    widget->setFocusPolicy(Qt::ClickFocus);
    if (!pane.isReport)
        menu.addAction(widget->toggleViewAction());
    connect(widget->toggleViewAction(), &QAction::triggered, this, [=, this](bool isShown) {
        if (isShown)
            bringToFront(dockOf(widget->widget()));
    });
    m_docks.push_back({std::move(pane), widget});
}

const Dock& Docks::dockOf(const QWidget* content) const {
    return *std::ranges::find(m_docks, content,
                              [](const Dock& dock) { return dock.widget->widget(); });
}

Arrangement Docks::wantedArrangement() const {
    if (m_mode == Mode::Presenting)
        return m_guide.hasLesson() ? Arrangement::Presenting : Arrangement::Lecture;
    if (m_workspace.source().isGraphFile())
        return Arrangement::Graph;
    // Until the worker has spoken, the file could be of any kind.
    if (m_workspace.moment().structure().files.empty() || m_workspace.source().isOpening())
        return isForAudience(m_arrangement) ? Arrangement::Program : m_arrangement;
    return m_guide.hasLesson() ? Arrangement::Lesson : Arrangement::Program;
}

/// Presenter mode has none, and starts afresh each time.
QString Docks::settingsKey() const {
    return QStringList{"panes", "graphPanes", "lessonPanes"}.value(static_cast<int>(m_arrangement));
}

void Docks::recall() {
    m_isArranged = true;
    reset();
    restorePanes(settingsKey().isEmpty() ? QByteArray()
                                         : m_settings.value(settingsKey()).toByteArray());
}

void Docks::remember() {
    if (m_isArranged && !isSuspended() && !settingsKey().isEmpty())
        m_settings.setValue(settingsKey(), panes());
}

void Docks::setMode(Mode mode) {
    if (mode == m_mode)
        return;
    remember();
    m_mode = mode;
    m_arrangement = wantedArrangement();
    showBars();
    for (const Dock& dock : m_docks) {
        dock.widget->toggleViewAction()->setEnabled(!isSuspended());
        dock.widget->hide();
    }
    if (m_isArranged)
        recall();
}

QByteArray Docks::panes() const {
    return m_window.saveState(arrangementVersion);
}

void Docks::restorePanes(const QByteArray& panes) {
    if (isSuspended())
        return;
    // Qt 6.4 shows its tab bars in a loop over a set, which a layout pass meanwhile would free.
    m_window.layout()->setEnabled(false);
    m_window.restoreState(panes, arrangementVersion);
    m_window.layout()->setEnabled(true);
    m_window.layout()->invalidate();
    for (const Dock& dock : m_docks)
        if (dock.pane.isReport)
            dock.widget->hide();
    showBars();
}

void Docks::reset() {
    if (isSuspended())
        return;
    layOutDocks(m_window, m_docks, m_arrangement,
                m_workspace.theme().em(m_arrangement == Arrangement::Lecture ? 4 : 6));
    for (Dock& dock : m_docks)
        dock.audienceNeeded.reset();
    showWhatAudienceNeeds();
}

void Docks::showBars() {
    for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        bar->setVisible(m_mode == Mode::Debugging ||
                        (m_mode == Mode::Presenting && bar->objectName() == "story"));
}

/// Title bars are only handles to drag by, and on a projector the room is better spent.
void Docks::showNeededTitles() {
    for (const Dock& dock : m_docks) {
        delete dock.widget->titleBarWidget();
        dock.widget->setTitleBarWidget(m_movable->isChecked() ? nullptr : emptyTitle());
    }
}

void Docks::follow(Changes changes) {
    if (const Arrangement wanted = wantedArrangement(); wanted != m_arrangement) {
        remember();
        m_arrangement = wanted;
        if (m_isArranged)
            recall();
    }
    for (Dock& dock : m_docks) {
        if (changes.testFlag(Change::Start) && dock.pane.isRaisedOnRestart &&
            m_arrangement != Arrangement::Graph)
            dock.widget->raise();
        if (dock.pane.cue.count != nullptr)
            followCue(dock, changes);
    }
    showWhatAudienceNeeds();
    growBottomPane();
    makeRoomForError();
}

void Docks::followCue(Dock& dock, Changes changes) {
    const Cue& cue = dock.pane.cue;
    const std::size_t count = cue.count(m_workspace);
    const std::size_t before = std::exchange(dock.cueCount, count);
    if (cue.showsInTitle && count != before)
        dock.widget->setWindowTitle(count == 0 ? dock.pane.title
                                               : tr("%1 (%2)").arg(dock.pane.title).arg(count));
    dock.wasCued &= !changes.testFlag(Change::Start);
    // What is restored with a file, such as its breakpoints, should not open a pane.
    const bool isRestored =
        changes.testFlag(Change::Run) || m_workspace.moment().state().events == 0;
    const bool isNews =
        cue.isOncePerRun ? count > 0 && !dock.wasCued : count > before && !isRestored;
    if (isNews && cue.in.contains(m_arrangement) && !isSuspended()) {
        dock.wasCued = true;
        if (dock.pane.placeIn(m_arrangement).slot != Slot::Bottom || !showsUsersChoiceBelow())
            bringToFront(dock);
    }
}

/// A pane with no cue is in front only because the user has put it there.
bool Docks::showsUsersChoiceBelow() const {
    return std::ranges::any_of(m_docks, [this](const Dock& dock) {
        const Place place = dock.pane.placeIn(m_arrangement);
        return place.slot == Slot::Bottom && place.tab != Tab::Front &&
               dock.pane.cue.count == nullptr && !dock.widget->visibleRegion().isEmpty();
    });
}

void Docks::showWhatAudienceNeeds() {
    if (!isForAudience(m_arrangement) || !m_isArranged)
        return;
    for (Dock& dock : m_docks) {
        if (dock.pane.audienceNeeds == nullptr)
            continue;
        // Only a change counts, so that the presenter can show or hide a pane too.
        const bool isNeeded = dock.pane.audienceNeeds(m_workspace, m_guide);
        if (std::exchange(dock.audienceNeeded, isNeeded) == isNeeded)
            continue;
        dock.widget->setVisible(isNeeded);
        if (const Slot slot = dock.pane.placeIn(m_arrangement).slot;
            isNeeded && slot != Slot::Bottom)
            m_window.resizeDocks({dock.widget}, {widthOf(slot, m_arrangement, m_window)},
                                 Qt::Horizontal);
    }
}

/// It grows once each time that it asks for more, so that the user can make it smaller again.
void Docks::growBottomPane() {
    if (m_arrangement == Arrangement::Lecture || !m_isArranged || isSuspended())
        return;
    QDockWidget* dock = frontOf(m_docks, Slot::Bottom, m_arrangement);
    const int wanted = std::min(dock->widget()->sizeHint().height(), m_window.height() / 5);
    if (std::exchange(m_bottomHeight, wanted) < wanted && dock->height() < wanted)
        m_window.resizeDocks({dock}, {wanted}, Qt::Vertical);
}

/// The notice of an error takes its room from the graph, which is to show the cause. So
/// the curves give way, and a click on their tab brings them back.
void Docks::makeRoomForError() {
    const bool hasFailed = m_workspace.recording().live().error() != nullptr;
    const bool hasError = hasFailed && m_workspace.cursor().isAtEnd();
    QDockWidget* timeline = frontOf(m_docks, Slot::Bottom, m_arrangement);
    const int low = m_workspace.theme().em(7);
    const bool isTall = std::ranges::any_of(m_docks, [&](const Dock& dock) {
        return dock.pane.placeIn(m_arrangement).slot == Slot::Bottom && dock.pane.needsRoom &&
               dock.widget->isVisible() && dock.widget->height() > 2 * low;
    });
    if (hasError && !m_hasMadeRoom && isTall && !timeline->isHidden()) {
        timeline->raise();
        m_window.resizeDocks({timeline}, {low}, Qt::Vertical);
    }
    m_hasMadeRoom = (m_hasMadeRoom || hasError) && hasFailed;
}

void Docks::bringToFront(const Dock& dock) {
    if (isSuspended())
        return;
    const Slot slot = dock.pane.placeIn(m_arrangement).slot;
    QDockWidget* front = frontOf(m_docks, slot, m_arrangement);
    if (dock.widget->isHidden() && !front->isHidden())
        m_window.tabifyDockWidget(front, dock.widget);
    dock.widget->show();
    dock.widget->raise();
    // A pane at the bottom takes its room from the graph, and a narrow one needs more lines.
    // Qt gives less, as it weighs the wish against the size of the pane above.
    const int percent = slot == Slot::Bottom ? 33 : slot == Slot::RightLower ? 75 : 50;
    if (const int roomy = m_window.height() * percent / 100;
        dock.pane.needsRoom && std::min(front->height(), dock.widget->height()) < roomy)
        m_window.resizeDocks({dock.widget}, {roomy}, Qt::Vertical);
}

} // namespace flowstep

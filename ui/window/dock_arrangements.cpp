#include "ui/window/docks.h"

#include "ui/lessons/lesson_guide.h"

#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QSettings>
#include <QToolBar>

#include <algorithm>

namespace flowstep {
namespace {

/// Raise it when an older arrangement of the docks cannot be restored.
constexpr int arrangementVersion = 1;

} // namespace

Docks::Use Docks::wantedUse() const {
    if (m_workspace.theme().isPresenting)
        return Use::Presenting;
    if (m_workspace.debugger().isGraphFile())
        return Use::Graph;
    // Until the worker has spoken, the file could be of any kind.
    if (m_workspace.moment().structure().files.empty() || m_workspace.debugger().isOpening())
        return m_use == Use::Presenting ? Use::Program : m_use;
    return m_guide.hasLesson() ? Use::Lesson : Use::Program;
}

/// Presenter mode starts afresh each time.
QString Docks::settingsKey() const {
    return QStringList{"panes", "graphPanes", "lessonPanes"}.value(static_cast<int>(m_use));
}

QByteArray Docks::panes() const {
    return m_window.saveState(arrangementVersion);
}

void Docks::restorePanes(const QByteArray& panes) {
    if (m_isSuspended)
        return;
    // Qt 6.4 shows its tab bars in a loop over a set, which a layout pass meanwhile would free.
    m_window.layout()->setEnabled(false);
    m_window.restoreState(panes, arrangementVersion);
    m_window.layout()->setEnabled(true);
    m_window.layout()->invalidate();
    m_changes->hide();
    m_outcomes->hide();
    if (m_use <= Use::Graph)
        m_lesson->hide();
    showBars();
}

void Docks::showBars() {
    for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        bar->setVisible(!m_isSuspended &&
                        (m_use != Use::Presenting || bar->objectName() == "story"));
}

void Docks::recall() {
    m_isArranged = true;
    arrange();
    restorePanes(m_use == Use::Presenting ? QByteArray()
                                          : m_settings.value(settingsKey()).toByteArray());
}

void Docks::remember() {
    if (!m_isSuspended && m_use != Use::Presenting)
        m_settings.setValue(settingsKey(), panes());
}

void Docks::setSuspended(bool isSuspended) {
    if (m_isArranged)
        remember();
    m_isSuspended = isSuspended;
    showBars();
    for (QDockWidget* dock : m_all) {
        dock->toggleViewAction()->setEnabled(!isSuspended);
        dock->hide();
    }
    if (m_isArranged)
        recall();
}

void Docks::arrange() {
    if (m_isSuspended)
        return;
    for (QDockWidget* dock : m_all) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    const auto place = [&](Qt::DockWidgetArea side, const QList<QDockWidget*>& docks) {
        for (QDockWidget* dock : docks) {
            m_window.addDockWidget(side, dock);
            dock->show();
        }
    };
    place(Qt::BottomDockWidgetArea, {m_timeline});
    m_window.resizeDocks({m_timeline}, {m_workspace.theme().em(6)}, Qt::Vertical);
    m_timeline->setVisible(m_use == Use::Program);
    place(Qt::LeftDockWidgetArea, {m_lesson});
    m_lesson->setVisible(m_use >= Use::Lesson);
    if (m_use == Use::Graph) {
        place(Qt::LeftDockWidgetArea, {m_run, m_scopes, m_console, m_program, m_figures, m_changes,
                                       m_stack, m_breakpoints, m_value});
        place(Qt::RightDockWidgetArea, {m_inspector, m_state});
        arrangeForGraph();
    } else if (m_use == Use::Program) {
        place(Qt::LeftDockWidgetArea,
              {m_program, m_console, m_figures, m_run, m_changes, m_stack, m_breakpoints, m_value});
        place(Qt::RightDockWidgetArea, {m_state, m_inspector, m_scopes});
        arrangeForProgram();
    } else {
        place(Qt::LeftDockWidgetArea, {m_program, m_run, m_changes});
        place(Qt::RightDockWidgetArea, {m_state, m_console, m_inspector, m_scopes, m_figures,
                                        m_stack, m_breakpoints, m_value});
        arrangeForLesson();
    }
    for (QDockWidget* dock : {m_findings, m_outcomes}) {
        m_window.tabifyDockWidget(m_inspector, dock);
        dock->hide();
    }
    (m_use <= Use::Graph ? m_inspector : m_console)->raise();
    m_mattered.clear();
    if (m_use == Use::Presenting)
        showWhatMatters();
}

void Docks::arrangeForGraph() {
    for (QDockWidget* dock :
         {m_console, m_program, m_figures, m_changes, m_stack, m_breakpoints, m_value}) {
        m_window.tabifyDockWidget(m_scopes, dock);
        dock->setVisible(dock == m_console);
    }
    m_scopes->raise();
    const int width = m_window.width();
    const int height = m_window.height();
    m_window.resizeDocks({m_run, m_inspector}, {width * 20 / 100, width * 21 / 100},
                         Qt::Horizontal);
    m_window.resizeDocks(
        {m_run, m_scopes, m_inspector, m_state},
        {height * 44 / 100, height * 39 / 100, height * 44 / 100, height * 39 / 100}, Qt::Vertical);
}

void Docks::arrangeForProgram() {
    for (QDockWidget* dock : {m_run, m_changes}) {
        m_window.tabifyDockWidget(m_program, dock);
        dock->hide();
    }
    for (QDockWidget* dock : {m_figures, m_stack, m_breakpoints, m_value})
        m_window.tabifyDockWidget(m_console, dock);
    m_window.tabifyDockWidget(m_inspector, m_scopes);
    m_console->raise();
    m_inspector->raise();
    const int width = m_window.width();
    const int height = m_window.height();
    m_window.resizeDocks({m_program, m_state}, {width * 33 / 100, width * 23 / 100},
                         Qt::Horizontal);
    m_window.resizeDocks(
        {m_program, m_console, m_state, m_inspector},
        {height * 66 / 100, height * 17 / 100, height * 61 / 100, height * 22 / 100}, Qt::Vertical);
}

void Docks::arrangeForLesson() {
    for (QDockWidget* dock : {m_run, m_changes}) {
        m_window.tabifyDockWidget(m_program, dock);
        dock->hide();
    }
    for (QDockWidget* dock : {m_inspector, m_scopes, m_figures, m_stack, m_breakpoints, m_value}) {
        m_window.tabifyDockWidget(m_console, dock);
        dock->setVisible(dock == m_inspector && m_use == Use::Lesson);
    }
    const int width = m_window.width();
    const int height = m_window.height();
    const bool isPresenting = m_use == Use::Presenting;
    m_window.resizeDocks({m_lesson, m_program, m_state, m_console},
                         {width * (isPresenting ? 42 : 36) / 100,
                          width * (isPresenting ? 42 : 36) / 100, width * 22 / 100,
                          width * 22 / 100},
                         Qt::Horizontal);
    const int textShare = isPresenting ? 52 : 41;
    m_window.resizeDocks({m_lesson, m_program, m_state, m_console},
                         {height * textShare / 100, height * (85 - textShare) / 100,
                          height * 58 / 100, height * 27 / 100},
                         Qt::Vertical);
}

/// The graph shows variables and queues itself, so their pane matters only for its threads.
void Docks::showWhatMatters() {
    if (m_isSuspended || !m_isArranged)
        return;
    const Moment& moment = m_workspace.moment();
    const Structure& structure = moment.structure();
    const bool hasPrinted =
        !structure.printed.empty() && structure.printed.front().since <= moment.state().events;
    for (const auto& [dock, matters] : {std::pair(m_lesson, m_guide.hasLesson()),
                                        {m_program, !m_workspace.debugger().isGraphFile()},
                                        {m_state, moment.state().threads.size() > 1},
                                        {m_console, hasPrinted},
                                        {m_run, m_workspace.debugger().isGraphFile()}}) {
        // Only a change counts, so that the presenter can show or hide a pane too.
        if (const auto known = m_mattered.find(dock);
            known != m_mattered.end() && known->second == matters)
            continue;
        dock->setVisible(m_mattered[dock] = matters);
        if (matters)
            m_window.resizeDocks(
                {dock},
                {m_window.width() * (dock == m_lesson || dock == m_program ? 42 : 22) / 100},
                Qt::Horizontal);
    }
}

} // namespace flowstep

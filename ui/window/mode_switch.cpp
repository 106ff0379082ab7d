#include "ui/window/mode_switch.h"

#include "ui/builder/sketch_controls.h"
#include "ui/docks/docks.h"
#include "ui/presenter/presenter.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QStackedWidget>

namespace flowstep {

ModeSwitch::ModeSwitch(Workspace& workspace, QMainWindow& window, Parts parts)
    : QObject(&window), m_workspace(workspace), m_window(window), m_parts(std::move(parts)) {
    workspace.afterFlush(this, Change::Mode, [this](Changes) { follow(); });
}

void ModeSwitch::follow() {
    const Mode mode = m_workspace.mode();
    const Mode before = std::exchange(m_workMode, m_workspace.workMode());
    const auto hasTurned = [&](Mode which) { return (before == which) != (m_workMode == which); };

    QWidget* page = mode == Mode::StartPage  ? &m_parts.startPage
                    : mode == Mode::Building ? m_parts.builder.page()
                                             : &m_parts.graphPage;
    if (page != &m_parts.graphPage)
        m_workspace.cursor().pause();
    m_parts.pages.setCurrentWidget(page);
    if (mode == Mode::Building)
        page->setFocus();

    for (QMenu* menu : m_parts.runMenus)
        menu->menuAction()->setEnabled(mode != Mode::StartPage);
    if (hasTurned(Mode::Building))
        showMenus(m_workMode == Mode::Building);

    // The panes are placed for the new size of text, and remembered before the window is resized.
    if (hasTurned(Mode::Presenting))
        m_parts.presenter.setActive(m_workMode == Mode::Presenting);
    m_parts.docks.setMode(mode);
    if (hasTurned(Mode::Presenting))
        fillScreen(m_workMode == Mode::Presenting);
}

/// A menu that is not in the bar gives up its keys.
void ModeSwitch::showMenus(bool isBuilding) {
    const QList<QMenu*> usual = QList{&m_parts.editMenu} + m_parts.runMenus;
    const QList<QMenu*> builders{&m_parts.builder.menu()};
    QMenuBar& bar = *m_window.menuBar();
    for (QMenu* menu : isBuilding ? usual : builders)
        bar.removeAction(menu->menuAction());
    QAction* afterFile = bar.actions().at(1);
    for (QMenu* menu : isBuilding ? builders : usual)
        bar.insertMenu(afterFile, menu);
}

void ModeSwitch::fillScreen(bool isPresenting) {
    // A hidden bar would give up its keys.
    m_window.menuBar()->setMaximumHeight(isPresenting ? 0 : QWIDGETSIZE_MAX);
    if (isPresenting)
        m_stateBeforePresenting = m_window.windowState();
    m_window.setWindowState(isPresenting ? m_stateBeforePresenting | Qt::WindowFullScreen
                                         : m_stateBeforePresenting);
}

} // namespace flowstep

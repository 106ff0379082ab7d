#include "ui/window/docks.h"

#include "ui/inspector/inspector.h"
#include "ui/output/console_pane.h"
#include "ui/output/figure_pane.h"
#include "ui/program/program_pane.h"
#include "ui/scopes/scope_tree.h"
#include "ui/state/state_pane.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

namespace flowstep {

namespace {

/// Without a layout it would ask for a negative size.
QWidget* emptyTitle() {
    auto* title = new QWidget;
    (new QHBoxLayout(title))->setContentsMargins({});
    return title;
}

} // namespace

Docks::Docks(QMainWindow& window, Workspace& workspace, QMenu& menu)
    : m_window(window), m_workspace(workspace), m_menu(menu),
      m_program(add("program", tr("Program"), new ProgramPane(workspace))),
      m_console(add("console", tr("Console"), new ConsolePane(workspace))),
      m_figures(add("figures", tr("Figures"), new FigurePane(workspace))),
      m_state(add("state", tr("Variables, Queues and Threads"), new StatePane(workspace))),
      m_inspector(add("inspector", tr("Inspector"), new Inspector(workspace))),
      m_scopes(add("scopes", tr("Scopes"), new ScopeTree(workspace))),
      m_movable(menu.addAction(tr("&Move Panes"), this, &Docks::showNeededTitles)) {
    m_movable->setCheckable(true);
    menu.addAction(tr("&Reset Panes"), this, &Docks::arrange);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    showNeededTitles();

    connect(static_cast<FigurePane*>(m_figures->widget()), &FigurePane::filled, this, [this] {
        m_figures->show();
        m_figures->raise();
        const int roomy = m_window.height() * 2 / 5;
        if (m_figures->height() < roomy)
            m_window.resizeDocks({m_figures}, {roomy}, Qt::Vertical);
    });
    connect(&workspace.debugger(), &Debugger::loaded, this, [this] {
        m_hasRaisedScopes = false;
        m_console->raise();
    });
    connect(&workspace, &Workspace::changed, this, &Docks::raiseWhatMatters);
}

QDockWidget* Docks::add(const char* name, const QString& title, QWidget* pane) {
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(name);
    dock->setWidget(pane);
    m_menu.addAction(dock->toggleViewAction());
    return dock;
}

/// Title bars are only handles to drag by, and on a projector the room is better spent.
void Docks::showNeededTitles() {
    for (QDockWidget* dock : {m_program, m_console, m_figures, m_state, m_inspector, m_scopes}) {
        delete dock->titleBarWidget();
        dock->setTitleBarWidget(m_movable->isChecked() ? nullptr : emptyTitle());
    }
}

void Docks::arrange() {
    for (QDockWidget* dock : {m_program, m_console, m_figures, m_state, m_inspector, m_scopes}) {
        const bool isLeft = dock == m_program || dock == m_console || dock == m_figures;
        dock->setFloating(false);
        m_window.addDockWidget(isLeft ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea, dock);
        dock->show();
    }
    m_window.tabifyDockWidget(m_console, m_figures);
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

void Docks::raiseWhatMatters() {
    const Moment& moment = m_workspace.moment();
    if (!moment.happened<event::VariableReused>().empty() &&
        !std::exchange(m_hasRaisedScopes, true))
        m_scopes->raise();
}

} // namespace flowstep

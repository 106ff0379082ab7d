#include "ui/window/docks.h"

#include "ui/breakpoints/breakpoint_list.h"
#include "ui/explore/changes_pane.h"
#include "ui/findings/findings_pane.h"
#include "ui/findings/outcomes_pane.h"
#include "ui/inspector/inspector.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/output/console_pane.h"
#include "ui/output/figure_pane.h"
#include "ui/program/program_pane.h"
#include "ui/program/stack_pane.h"
#include "ui/run/run_pane.h"
#include "ui/scopes/scope_tree.h"
#include "ui/state/state_pane.h"
#include "ui/tensor/tensor_pane.h"
#include "ui/timeline/timeline.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QScrollArea>

namespace flowstep {

namespace {

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumHeight(30);
    return area;
}

/// Without a layout it would ask for a negative size.
QWidget* emptyTitle() {
    auto* title = new QWidget;
    (new QHBoxLayout(title))->setContentsMargins({});
    return title;
}

} // namespace

Docks::Docks(QMainWindow& window, Workspace& workspace, DocumentManager& documents,
             LessonGuide& guide, QMenu& menu, QSettings& settings)
    : m_window(window), m_workspace(workspace), m_guide(guide), m_menu(menu), m_settings(settings),
      m_lesson(add("lesson", tr("Lesson"), new LessonPane(workspace, guide))),
      m_program(add("program", tr("Program"), new ProgramPane(workspace, documents))),
      m_console(add("console", tr("Console"), new ConsolePane(workspace))),
      m_figures(add("figures", tr("Figures"), new FigurePane(workspace))),
      m_state(add("state", tr("Variables, Queues and Threads"), new StatePane(workspace))),
      m_inspector(add("inspector", tr("Inspector"), new Inspector(workspace))),
      m_scopes(add("scopes", tr("Scopes"), new ScopeTree(workspace))),
      m_run(add("run", tr("Run"), new RunPane(workspace))),
      m_changes(add("changes", tr("Changes"), new ChangesPane(workspace))),
      m_stack(add("stack", tr("Stack"), new StackPane(workspace))),
      m_breakpoints(add("breakpoints", tr("Breakpoints"), new BreakpointList(workspace))),
      m_value(add("value", tr("Value"), new TensorPane(workspace))),
      m_findings(add("findings", tr("Findings"), new FindingsPane(workspace))),
      m_outcomes(add("outcomes", tr("Outcomes"), new OutcomesPane(workspace))),
      m_timeline(add("timeline", tr("Timeline"), scrolling(new Timeline(workspace)))),
      m_movable(menu.addAction(tr("&Move Panes"), this, &Docks::showNeededTitles)) {
    m_movable->setCheckable(true);
    menu.addAction(tr("&Reset Panes"), this, &Docks::arrange);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    showNeededTitles();
    for (QDockWidget* dock : {m_value, m_stack})
        connect(&window, &QMainWindow::tabifiedDockWidgetActivated, dock,
                [=, this](const QDockWidget* chosen) {
                    if (chosen == dock)
                        presentRoomily(dock, dock);
                });
    // Not the pane's own toggle, which would close it while it lies behind another tab.
    window.addAction(menu.addAction(tr("Look at the Value"), Qt::CTRL | Qt::Key_I, &workspace,
                                    &Workspace::valueViewWanted));
    connect(m_value->toggleViewAction(), &QAction::triggered, this, [this](bool isShown) {
        if (isShown)
            emit m_workspace.valueViewWanted();
    });
    connect(&workspace, &Workspace::valueViewWanted, this,
            [this] { presentRoomily(m_value, m_use == Use::Graph ? m_scopes : m_console); });

    connect(static_cast<FigurePane*>(m_figures->widget()), &FigurePane::filled, this,
            [this] { presentRoomily(m_figures, m_console); });
    connect(&workspace.debugger(), &Debugger::loaded, this, [this] {
        m_hasRaisedScopes = false;
        m_hasRaisedFindings = false;
        if (m_use != Use::Graph) {
            m_console->raise();
            m_program->raise();
        }
    });
    menu.removeAction(m_changes->toggleViewAction());
    connect(&changes(), &ChangesPane::opened, this,
            [this] { present(m_changes, m_use == Use::Graph ? m_scopes : m_program); });
    connect(&changes(), &ChangesPane::closed, m_changes, &QWidget::hide);
    connectFindings();
    connect(&workspace, &Workspace::changed, this, &Docks::followWorkspace);
    connect(&guide, &LessonGuide::lessonRead, this, &Docks::followWorkspace);
}

void Docks::connectFindings() {
    m_menu.removeAction(m_outcomes->toggleViewAction());
    connect(&outcomes(), &OutcomesPane::opened, this,
            [this] { presentRoomily(m_outcomes, m_use <= Use::Graph ? m_inspector : m_state); });
    connect(&outcomes(), &OutcomesPane::closed, m_outcomes, &QWidget::hide);
    connect(static_cast<FindingsPane*>(m_findings->widget()), &FindingsPane::countChanged, this,
            [this](int count) {
                m_findings->setWindowTitle(count == 0 ? tr("Findings")
                                                      : tr("Findings (%1)").arg(count));
                // A lesson makes its mistakes on purpose, and needs its console.
                if (count > 0 && m_use <= Use::Graph && !std::exchange(m_hasRaisedFindings, true))
                    present(m_findings, m_inspector);
            });
}

LessonPane& Docks::lesson() const {
    return *static_cast<LessonPane*>(m_lesson->widget());
}

ProgramPane& Docks::program() const {
    return *static_cast<ProgramPane*>(m_program->widget());
}

OutcomesPane& Docks::outcomes() const {
    return *static_cast<OutcomesPane*>(m_outcomes->widget());
}

ChangesPane& Docks::changes() const {
    return *static_cast<ChangesPane*>(m_changes->widget());
}

QDockWidget* Docks::add(const char* name, const QString& title, QWidget* pane) {
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(name);
    dock->setWidget(pane);
    m_menu.addAction(dock->toggleViewAction());
    m_all << dock;
    return dock;
}

/// Title bars are only handles to drag by, and on a projector the room is better spent.
void Docks::showNeededTitles() {
    for (QDockWidget* dock : m_all) {
        delete dock->titleBarWidget();
        dock->setTitleBarWidget(m_movable->isChecked() ? nullptr : emptyTitle());
    }
}

void Docks::present(QDockWidget* dock, QDockWidget* beside) {
    if (m_isSuspended)
        return;
    if (dock->isHidden() && !beside->isHidden())
        m_window.tabifyDockWidget(beside, dock);
    dock->show();
    dock->raise();
}

void Docks::presentRoomily(QDockWidget* dock, QDockWidget* beside) {
    present(dock, beside);
    if (const int roomy = m_window.height() * 2 / 5; beside->height() < roomy)
        m_window.resizeDocks({beside, dock}, {roomy, roomy}, Qt::Vertical);
}

void Docks::followWorkspace() {
    const Moment& moment = m_workspace.moment();
    if (const Use use = wantedUse(); use != m_use) {
        if (m_isArranged)
            remember();
        m_use = use;
        if (m_isArranged)
            recall();
    }
    if (m_use == Use::Presenting)
        return showWhatMatters();
    if (std::exchange(m_fetchCount, m_workspace.runSetup().fetches.size()) <
        m_workspace.runSetup().fetches.size())
        present(m_run, m_program);
    // Those that a file comes with are no news.
    const std::size_t breakpoints = m_workspace.debugger().breakpoints().size();
    if (std::exchange(m_breakpointCount, breakpoints) + 1 == breakpoints &&
        moment.state().events > 0)
        present(m_breakpoints, m_use == Use::Graph ? m_scopes : m_console);
    // It grows with its lanes, once for each, so that the user can make it smaller again.
    const int lanes = static_cast<QScrollArea*>(m_timeline->widget())->widget()->minimumHeight();
    const int wanted = std::min(lanes, m_window.height() / 5);
    if (std::exchange(m_timelineHeight, wanted) < wanted && m_timeline->height() < wanted)
        m_window.resizeDocks({m_timeline}, {wanted}, Qt::Vertical);
    if (m_use == Use::Graph && !m_isSuspended && moment.state().step > 0 &&
        !std::exchange(m_hasShownTimeline, true))
        m_timeline->show();
    if (m_use <= Use::Graph && !moment.happened<event::VariableReused>().empty() &&
        !std::exchange(m_hasRaisedScopes, true))
        m_scopes->raise();
}

} // namespace flowstep

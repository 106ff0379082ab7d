#include "ui/window/main_window.h"

#include "ui/breakpoints/breakpoint_actions.h"
#include "ui/explore/view_memory.h"
#include "ui/graph/graph_pane.h"
#include "ui/run/intervention_actions.h"
#include "ui/story/notice_pane.h"
#include "ui/story/sentence_bar.h"
#include "ui/window/appearance.h"
#include "ui/window/docks.h"
#include "ui/window/file_actions.h"
#include "ui/window/step_controls.h"

#include "ui/findings/outcomes_pane.h"
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

namespace flowstep {
namespace {

constexpr QSize roomForFrame(4, 32);

} // namespace

MainWindow::MainWindow(const QString& workerExecutable, QSettings& settings,
                       std::size_t memoryBudget)
    : m_settings(settings),
      m_workspace(std::make_unique<Workspace>(workerExecutable, memoryBudget)) {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    addControls(*file, *run);
    m_selectionMenu = std::make_unique<SelectionMenu>(*m_workspace, *this);
    new BreakpointActions(*m_workspace, settings, *menuBar()->addMenu(tr("&Break")),
                          *m_selectionMenu);
    new InterventionActions(*m_workspace, *menuBar()->addMenu(tr("&Intervene")), *m_selectionMenu);
    GraphView& graph = addCentre();
    addBar(Qt::BottomToolBarArea, "story")->addWidget(new SentenceBar(*m_workspace));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    addAppearanceEntries(*view, *this, *m_workspace, settings);
    view->addSeparator();
    m_docks = std::make_unique<Docks>(*this, *m_workspace, *view, settings);
    run->addSeparator();
    run->addAction(m_docks->outcomes().action());
    m_viewMemory = std::make_unique<ViewMemory>(*m_workspace, graph, settings);
    file->addSeparator();
    new FileActions(*m_workspace, graph, m_docks->changes(), *file);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    addAction(tr("Select Nothing"), Qt::Key_Escape, this, [this] { m_workspace->select({}); });

    connect(&m_workspace->debugger(), &Debugger::loaded, this, &MainWindow::showTitle);
    m_workspace->setTheme(rememberedTheme(settings, screen()->size()));
    setWindowIcon(m_workspace->theme().icon("flowstep"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize((screen()->availableSize() - roomForFrame).boundedTo({1920, 1080}));
}

MainWindow::~MainWindow() {
    // The panes refer to the workspace, so they go first.
    hide();
    m_viewMemory.reset();
    m_selectionMenu.reset();
    m_docks.reset();
    m_controls.reset();
    m_chooser.reset();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

QToolBar* MainWindow::addBar(Qt::ToolBarArea area, const char* name) {
    auto* bar = new QToolBar(this);
    bar->setObjectName(name);
    bar->setMovable(false);
    addToolBar(area, bar);
    return bar;
}

void MainWindow::addControls(QMenu& file, QMenu& run) {
    QToolBar* bar = addBar(Qt::TopToolBarArea, "controls");
    m_chooser = std::make_unique<ProgramChooser>(*m_workspace, m_settings, file, *bar);
    m_controls = std::make_unique<StepControls>(*m_workspace, m_settings, run, *bar);
    bar->addSeparator();
    bar->addWidget(m_chooser->seedBox());
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(m_workspace.get(), &Workspace::themeChanged, bar,
            [this, bar] { bar->setIconSize(QSize(1, 1) * m_workspace->theme().em(1.3)); });
}

GraphView& MainWindow::addCentre() {
    auto* graph = new GraphPane(*m_workspace, *menuBar()->addMenu(tr("&Graph")), *m_selectionMenu);
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(graph, 1);
    column->addWidget(new NoticePane(*m_workspace));
    setCentralWidget(centre);
    return graph->view();
}

void MainWindow::showTitle() {
    setWindowTitle(
        tr("%1 – Flowstep").arg(QFileInfo(m_workspace->debugger().launch().program).fileName()));
}

void MainWindow::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (!std::exchange(m_isArranged, true))
        m_docks->recall();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_settings.setValue("geometry", saveGeometry());
    m_docks->remember();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_chooser->openInPlace(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace flowstep

#include "ui/window/main_window.h"

#include "ui/breakpoints/breakpoint_actions.h"
#include "ui/builder/graph_copier.h"
#include "ui/builder/sketch_controls.h"
#include "ui/docks/docks.h"
#include "ui/documents/crash_recovery.h"
#include "ui/documents/disk_watcher.h"
#include "ui/explore/changes_pane.h"
#include "ui/explore/graph_pane.h"
#include "ui/explore/view_settings.h"
#include "ui/findings/outcomes_pane.h"
#include "ui/graph/graph_view.h"
#include "ui/lessons/lesson_listing.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/presenter/bookmark_actions.h"
#include "ui/presenter/presenter.h"
#include "ui/program/edit_actions.h"
#include "ui/program/edit_marks.h"
#include "ui/program/program_pane.h"
#include "ui/run/branch_actions.h"
#include "ui/run/file_consent.h"
#include "ui/run/intervention_actions.h"
#include "ui/state/thread_stage.h"
#include "ui/story/notice_pane.h"
#include "ui/story/sentence_bar.h"
#include "ui/window/appearance.h"
#include "ui/window/file_actions.h"
#include "ui/window/focus_cycler.h"
#include "ui/window/help_actions.h"
#include "ui/window/mode_switch.h"
#include "ui/window/settings_dialog.h"
#include "ui/window/start_page.h"
#include "ui/window/step_controls.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>

namespace flowstep {
namespace {

constexpr QSize roomForFrame(4, 32);

} // namespace

MainWindow::MainWindow(const QString& workerExecutable, QSettings& settings,
                       std::size_t memoryBudget)
    : m_settings(settings),
      m_workspace(std::make_unique<Workspace>(workerExecutable, memoryBudget)),
      m_guide(std::make_unique<LessonGuide>(*m_workspace, LessonProgress(settings))),
      m_documents(std::make_unique<DocumentManager>(*m_workspace, *this)),
      m_recovery(new CrashRecovery(*m_documents, *this,
                                   QFileInfo(settings.fileName()).dir().filePath("unsaved"))) {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    QMenu* breaks = menuBar()->addMenu(tr("&Break"));
    QMenu* intervene = menuBar()->addMenu(tr("&Intervene"));
    QMenu* graphMenu = menuBar()->addMenu(tr("&Graph"));
    QMenu* teach = menuBar()->addMenu(tr("&Teach"));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    QToolBar& controls = addControls(*file, *run);
    m_help = new HelpActions(*m_workspace, *m_chooser, settings, *this, *help);
    m_selectionMenu = std::make_unique<SelectionMenu>(*m_workspace, *this);
    new BreakpointActions(*m_workspace, settings, *breaks, *m_selectionMenu);
    new InterventionActions(*m_workspace, *intervene, *m_selectionMenu);
    new BranchActions(*m_workspace, *intervene);
    new FileConsent(*m_workspace, *this);
    auto* graphPane = new GraphPane(*m_workspace, *graphMenu, *m_selectionMenu);
    GraphView& graph = graphPane->view();
    addBar(Qt::BottomToolBarArea, "story")->addWidget(new SentenceBar(*m_workspace));
    addAppearanceEntries(*view, *this, *m_workspace, settings);
    addLanguageEntries(*view, settings, [this] { emit languageChosen(); });
    new FocusCycler(*this, *view);
    view->addSeparator();
    m_docks = std::make_unique<Docks>(*this, PaneContext{*m_workspace, *m_documents, *m_guide},
                                      *view, settings);
    // Not the pane's own entry, which would close it while it lies behind another tab.
    addAction(view->addAction(tr("Look at the Value"), Qt::CTRL | Qt::Key_I, m_workspace.get(),
                              &Workspace::valueViewWanted));
    run->addSeparator();
    run->addAction(findChild<OutcomesPane*>()->action());
    m_viewMemory = std::make_unique<ViewSettings>(*m_workspace, graph, settings);
    file->addSeparator();
    new FileActions(*m_workspace, *m_documents, graph, *findChild<ChangesPane*>(), *file);
    new GraphCopier(*m_workspace, *m_documents, *this, *file);
    file->addSeparator();
    file->addAction(tr("Sett&ings…"), this,
                    [this] { (new SettingsDialog(*m_workspace, m_settings, *this))->open(); });
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    new EditActions(*m_workspace, *m_documents, *findChild<ProgramPane*>(), *edit);
    edit->addAction(tr("Select &Nothing"), Qt::Key_Escape, this, [this] {
        m_workspace->select({});
        m_help->endTour();
    });
    new EditMarks(*m_workspace, *m_documents);
    new DiskWatcher(*m_documents);
    Presenter& presenter = addTeaching(*teach, graph);

    auto* graphPage = new QWidget;
    auto* column = new QVBoxLayout(graphPage);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(presenter.caption());
    column->addWidget(graphPane, 1);
    column->addWidget(new ThreadStage(*m_workspace, *graphPane), 1);
    column->addWidget(new NoticePane(*m_workspace));
    auto* startPage = new StartPage(*m_workspace, *m_chooser, LessonProgress(settings));
    auto* pages = new QStackedWidget;
    pages->addWidget(graphPage);
    pages->addWidget(startPage);
    setCentralWidget(pages);
    new ModeSwitch(
        *m_workspace, *this,
        {.pages = *pages,
         .graphPage = *graphPage,
         .startPage = *startPage,
         .builder = *new SketchControls(*m_workspace, *m_documents, *pages, *edit, controls),
         .presenter = presenter,
         .docks = *m_docks,
         .editMenu = *edit,
         .runMenus = {run, breaks, intervene, graphMenu, teach}});

    m_workspace->onFlush(m_documents.get(), Change::Run | Change::Document,
                         [this] { showTitle(); });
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
    delete m_documents->findChild<Rehearsal*>();
    m_viewMemory.reset();
    m_selectionMenu.reset();
    m_docks.reset();
    m_controls.reset();
    m_chooser.reset();
    // The docks' tab bars are left to the layout, which shows them again whenever a child goes.
    const QWidgetList children = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    for (const QPointer<QWidget>& child :
         QList<QPointer<QWidget>>(children.begin(), children.end()))
        if (qobject_cast<QTabBar*>(child) == nullptr)
            delete child;
}

void MainWindow::offerRecovery() {
    m_recovery->offer();
}

void MainWindow::offerTour() {
    m_help->offerTour();
}

QToolBar* MainWindow::addBar(Qt::ToolBarArea area, const char* name) {
    auto* bar = new QToolBar(this);
    bar->setObjectName(name);
    bar->setMovable(false);
    addToolBar(area, bar);
    return bar;
}

QToolBar& MainWindow::addControls(QMenu& file, QMenu& run) {
    QToolBar* bar = addBar(Qt::TopToolBarArea, "controls");
    m_chooser =
        std::make_unique<ProgramChooser>(*m_workspace, *m_documents, m_settings, file, *bar);
    m_controls = std::make_unique<StepControls>(*m_workspace, m_settings, run, *bar);
    bar->addSeparator();
    bar->addWidget(m_chooser->seedBox());
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_workspace->onFlush(bar, Change::Theme, [this, bar] {
        bar->setIconSize(QSize(1, 1) * m_workspace->theme().em(1.3));
    });
    return *bar;
}

Presenter& MainWindow::addTeaching(QMenu& menu, GraphView& graph) {
    connect(m_chooser.get(), &ProgramChooser::lessonOpened, this, [this](int index) {
        m_guide->startAt({LessonProgress(m_settings).pageToResume(index)});
    });
    connect(m_guide.get(), &LessonGuide::builtInWanted, m_chooser.get(),
            &ProgramChooser::openLesson, Qt::QueuedConnection);
    m_workspace->afterFlush(m_guide.get(), Change::Lesson,
                            [this](Changes) { LessonProgress(m_settings).note(*m_guide); });
    findChild<LessonPane*>()->addEntriesTo(menu);
    new LessonListing(*m_workspace, *m_guide, *m_documents, *findChild<ProgramPane*>(), menu);
    menu.addSeparator();
    auto* rehearsal = new Rehearsal(*m_workspace, *m_documents, *this);
    auto* presenter = new Presenter(*m_workspace, *rehearsal, *m_guide, *this, menu);
    new BookmarkActions(*m_workspace, *rehearsal, *m_guide, graph, *m_docks, menu);
    return *presenter;
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    // Not at once: the layout itself resizes the window, in the midst of placing the docks.
    if (m_isArranged && m_workspace->mode() == Mode::Presenting)
        QTimer::singleShot(0, this, [this] {
            if (m_workspace->mode() == Mode::Presenting)
                m_docks->recall();
        });
}

void MainWindow::showTitle() {
    if (m_workspace->filePath().isEmpty())
        return setWindowTitle("Flowstep");
    const bool isModified =
        m_documents->document() != nullptr && m_documents->document()->isModified();
    setWindowTitle(
        tr("%1 – Flowstep")
            .arg(QFileInfo(m_workspace->filePath()).fileName() + (isModified ? "*" : "")));
}

void MainWindow::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (std::exchange(m_isArranged, true))
        return;
    // The panes are placed once they have their theme, and the window has its mode.
    m_workspace->updates().flushNow();
    m_docks->recall();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_documents->mayClose())
        return event->ignore();
    m_recovery->forget();
    if (m_workspace->workMode() != Mode::Presenting)
        m_settings.setValue("geometry", saveGeometry());
    m_docks->remember();
    QMainWindow::closeEvent(event);
}

/// Qt makes the docks' tab bars whenever it needs one.
void MainWindow::childEvent(QChildEvent* event) {
    if (auto* tabs = event->polished() ? qobject_cast<QTabBar*>(event->child()) : nullptr) {
        tabs->setAccessibleName(tr("Panes"));
        tabs->setElideMode(Qt::ElideNone);
        tabs->setUsesScrollButtons(true);
        tabs->installEventFilter(this);
    }
    QMainWindow::childEvent(event);
}

/// Qt may leave a bar in sight that has lost its tabs, as a line across some pane.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    auto* tabs = event->type() == QEvent::Paint ? qobject_cast<QTabBar*>(watched) : nullptr;
    if (tabs != nullptr && tabs->count() == 0)
        QTimer::singleShot(0, tabs,
                           [tabs] { tabs->setVisible(tabs->count() > 0 && tabs->isVisible()); });
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_chooser->openInPlace(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace flowstep

#include "ui/window/program_chooser.h"

#include "engine/sketch/sketch_file.h"
#include "ui/lessons/lesson.h"
#include "ui/window/program_options.h"

#include <QFileDialog>
#include <QMenu>
#include <QResource>
#include <QSettings>
#include <QSpinBox>
#include <QToolBar>

namespace flowstep {

ProgramChooser::ProgramChooser(Workspace& workspace, DocumentManager& documents,
                               QSettings& settings, QMenu& menu, QToolBar& toolBar)
    : m_workspace(workspace), m_documents(documents), m_settings(settings),
      m_window(toolBar.window()), m_seed(new QSpinBox(&toolBar)),
      m_examples(QDir(":/examples").entryList(QDir::Files, QDir::Name)) {
    QAction* start = menu.addAction(tr("&Lessons and Start Page"), Qt::Key_F1, this,
                                    [this] { m_workspace.setMode(Mode::StartPage); });
    start->setIconText(tr("Lessons"));
    menu.addAction(tr("New &Graph"), QKeySequence::New, this, &ProgramChooser::newGraph);
    menu.addAction(tr("&New Program"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                   &ProgramChooser::newProgram);
    QAction* open =
        menu.addAction(tr("&Open…"), QKeySequence::Open, this, &ProgramChooser::askForFile);
    open->setIconText(tr("Open"));
    menu.addAction(tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                   &ProgramChooser::askForFolder);
    QMenu* recent = menu.addMenu(tr("&Recent Files"));
    connect(recent, &QMenu::aboutToShow, this, [=, this] { listRecent(*recent); });
    for (const auto signal : {&Workspace::loaded, &Workspace::filePathSet})
        connect(&workspace, signal, this, &ProgramChooser::noteRecent);
    connect(
        &workspace, &Workspace::pythonChosen, this,
        [this](const QString& python) {
            Launch launch = m_workspace.launch();
            m_documents.takeUpName(launch);
            launch.python = python;
            rememberOptions(launch, m_settings);
            m_workspace.load(launch);
        },
        Qt::QueuedConnection);
    menu.addMenu(makeExamplesMenu());
    QAction* options = menu.addAction(tr("Program O&ptions…"), Qt::CTRL | Qt::Key_Comma, this,
                                      &ProgramChooser::askForOptions);
    toolBar.addActions({open, start});

    m_seed->setAccessibleName(tr("Seed"));
    m_seed->setToolTip(tr("Seeds the scheduler and all random numbers. A change restarts."));
    m_seed->setPrefix(tr("seed "));
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setKeyboardTracking(false);
    m_seed->setFocusPolicy(Qt::ClickFocus);
    connect(m_seed, &QSpinBox::valueChanged, this, [this](int seed) {
        Launch launch = m_workspace.launch();
        launch.seed = m_documents.seed = seed;
        launch.schedule.clear();
        m_workspace.load(launch);
        m_seed->clearFocus(); // The arrow keys step again.
    });
    workspace.onFlush(this, Change::Theme, [=, this] {
        open->setIcon(m_workspace.theme().icon("open"));
        start->setIcon(m_workspace.theme().icon("examples"));
        m_seed->setFixedWidth(m_workspace.theme().em(6.5));
    });
    workspace.onFlush(this, Change::Run, [=, this](const Workspace& workspace) {
        const QSignalBlocker quiet(m_seed);
        options->setEnabled(!workspace.launch().program.isEmpty());
        if (options->isEnabled())
            m_seed->setValue(workspace.launch().seed);
    });
}

QMenu* ProgramChooser::makeExamplesMenu() {
    auto* menu = new QMenu(tr("&Examples"), m_window);
    for (int index = 0; index < m_examples.size(); ++index) {
        // Each opens with its title, as a docstring.
        const QByteArray title = QResource(":/examples/" + m_examples[index])
                                     .uncompressedData()
                                     .split('\n')
                                     .first()
                                     .replace('"', "")
                                     .trimmed();
        menu->addAction(QCoreApplication::translate("Examples", title.constData()), this,
                        [=, this] { openExample(index); });
    }
    return menu;
}

QWidget* ProgramChooser::seedBox() const {
    return m_seed;
}

void ProgramChooser::setSeed(int seed) {
    const QSignalBlocker quiet(m_seed);
    m_seed->setValue(m_documents.seed = seed);
}

Launch ProgramChooser::launchOf(const QString& path, const QString& folder) const {
    return withRememberedOptions({.program = QDir::cleanPath(QFileInfo(path).absoluteFilePath()),
                                  .workingFolder = folder,
                                  .seed = m_documents.seed},
                                 m_settings);
}

void ProgramChooser::open(const QString& path, const QStringList& arguments,
                          const QString& virtualenv, bool skipsWaits, const QString& python) {
    Launch launch = launchOf(path, QDir::currentPath());
    if (!arguments.isEmpty()) {
        launch.arguments = arguments;
        launch.workingFolder = QDir::currentPath(); // They may name files from here.
    }
    if (!virtualenv.isEmpty())
        launch.virtualenv = QFileInfo(virtualenv).absoluteFilePath();
    if (!python.isEmpty() || !virtualenv.isEmpty()) // A bare name is looked for on the PATH.
        launch.python = QFileInfo::exists(python) ? QFileInfo(python).absoluteFilePath() : python;
    if (!arguments.isEmpty() || !virtualenv.isEmpty() || !python.isEmpty())
        rememberOptions(launch, m_settings);
    launch.skipsWaits |= skipsWaits;
    m_documents.open(launch);
}

void ProgramChooser::openInPlace(const QString& path) {
    m_documents.open(launchOf(path, QFileInfo(path).absolutePath()));
}

void ProgramChooser::openExample(int index) {
    const QString& name = m_examples.at(index);
    m_documents.openUntitled(name.section('_', 1),
                             QResource(":/examples/" + name).uncompressedData());
}

void ProgramChooser::openLesson(int index) {
    const QString name = builtInLessons().at(index);
    if (m_documents.openUntitled(name.section('_', 1), builtInLesson(name)))
        emit lessonOpened(index);
}

QStringList ProgramChooser::recentFiles() const {
    return m_settings.value("recent").toStringList();
}

void ProgramChooser::newGraph() {
    m_documents.openSketch("graph", {});
}

void ProgramChooser::newProgram() {
    m_documents.openUntitled("program.py", "import tensorflow as tf\n\n");
}

QString ProgramChooser::presentFolder() const {
    const QString& path = m_workspace.filePath();
    return m_documents.isTemporary(path) ? QString() : QFileInfo(path).path();
}

void ProgramChooser::askForFile() {
    const QString path = QFileDialog::getOpenFileName(
        m_window, tr("Open a Program or a Graph"), presentFolder(),
        tr("Programs, graphs and recordings (*.py *.ipynb *.flowtrace *.pb *.pbtxt *.meta "
           "*.index *.gz *tfevents*);;All files (*)"));
    if (!path.isEmpty())
        openInPlace(path);
}

void ProgramChooser::askForFolder() {
    const QString path = QFileDialog::getExistingDirectory(
        m_window, tr("Open a SavedModel, Checkpoints or Logs"), presentFolder());
    if (!path.isEmpty())
        openInPlace(path);
}

void ProgramChooser::noteRecent() {
    constexpr qsizetype mostRecent = 12;
    if (m_workspace.source().status() == RunSource::Status::Unopened || presentFolder().isEmpty())
        return;
    QStringList paths = recentFiles();
    paths.removeAll(m_workspace.filePath());
    paths.prepend(m_workspace.filePath());
    m_settings.setValue("recent", paths.mid(0, mostRecent));
}

void ProgramChooser::listRecent(QMenu& menu) {
    menu.clear();
    const QStringList paths = recentFiles();
    for (const QString& path : paths) {
        QString text = menu.fontMetrics().elidedText(printable(path), Qt::ElideMiddle,
                                                     m_workspace.theme().em(40));
        menu.addAction(text.replace('&', "&&"), this, [=, this] { openInPlace(path); });
    }
    if (paths.isEmpty())
        menu.addAction(tr("None yet"))->setEnabled(false);
}

void ProgramChooser::askForOptions() {
    Launch next = m_workspace.launch();
    m_documents.takeUpName(next);
    auto* dialog = new OptionsDialog(next, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        rememberOptions(dialog->launch(), m_settings);
        m_workspace.load(dialog->launch());
    });
    dialog->open();
}

} // namespace flowstep

#include "ui/documents/document_manager.h"

#include "ui/documents/sketch_document.h"
#include "ui/files/file_prompt.h"
#include "ui/files/whole_file.h"
#include "ui/widgets/export_prompt.h"

#include <QDir>
#include <QScopedValueRollback>

namespace flowstep {
namespace {

bool holdsSketch(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || file.size() > sketch::mostSketchBytes ||
        !file.open(QIODevice::ReadOnly))
        return false;
    const auto* bytes = reinterpret_cast<const char*>(file.map(0, file.size()));
    return bytes != nullptr && sketch::isSketchText({bytes, static_cast<std::size_t>(file.size())});
}

} // namespace

DocumentManager::DocumentManager(Workspace& workspace, QWidget& window)
    : m_workspace(workspace), m_window(window) {
    workspace.setUnsavedEdits(this);
    connect(this, &DocumentManager::changed, this,
            [this] { m_workspace.updates().post(Change::Document); });
}

DocumentManager::~DocumentManager() {
    m_workspace.setUnsavedEdits(nullptr);
    // An undo stack tells of being emptied as it goes.
    if (m_document)
        m_document->disconnect();
}

SketchDocument* DocumentManager::sketch() const {
    return qobject_cast<SketchDocument*>(document());
}

/// What cannot be edited is left to the worker, which says what is wrong with a program.
std::unique_ptr<Document> DocumentManager::documentFor(const QString& path,
                                                       QString& problem) const {
    std::unique_ptr<Document> document;
    const bool isProgram = path.endsWith(".py", Qt::CaseInsensitive);
    if (isProgram && QFileInfo(path).isFile() && QFileInfo(path).size() <= ProgramText::mostBytes)
        document = std::make_unique<ProgramText>(path, isTemporary(path));
    else if (!isProgram && holdsSketch(path))
        document = std::make_unique<SketchDocument>(path, false);
    if (const QString reason = document ? document->load() : QString(); !reason.isEmpty()) {
        problem = isProgram ? QString()
                            : tr("It is opened as a graph that cannot be edited. %1").arg(reason);
        document.reset();
    }
    return document;
}

bool DocumentManager::open(Launch launch) {
    if (!mayClose())
        return false;
    launch.takePins(std::exchange(overridesPinnedSeed, false));
    QString problem;
    install(documentFor(launch.program, problem), launch);
    complain(m_window, problem, tr("Opening a File"));
    return true;
}

/// Each has a folder of its own, so that it inherits no breakpoints.
Launch DocumentManager::untitledLaunch(const QString& name, const QByteArray& bytes) {
    const QString folder = m_folder.filePath(QString::number(++m_untitledCount));
    QDir().mkpath(folder);
    complain(m_window, writeWhole(folder + '/' + name, bytes));
    return {.program = folder + '/' + name, .workingFolder = folder, .seed = seed};
}

bool DocumentManager::openUntitled(const QString& name, const QByteArray& text) {
    return open(untitledLaunch(name, text));
}

bool DocumentManager::openScratch(const QString& text) {
    if (!mayClose())
        return false;
    Launch launch = untitledLaunch("scratch.py", {});
    launch.workingFolder = QDir::currentPath();
    auto program = std::make_unique<ProgramText>(launch.program, true);
    program->markAsScratch();
    program->setText(text);
    install(std::move(program), launch);
    return true;
}

bool DocumentManager::openSketch(const QString& name, sketch::SketchFile content) {
    if (!mayClose())
        return false;
    const Launch launch = untitledLaunch(name + ".pbtxt", {});
    auto document = std::make_unique<SketchDocument>(launch.program, true);
    document->adopt(std::move(content));
    install(std::move(document), launch);
    return true;
}

void DocumentManager::install(std::unique_ptr<Document> document, const Launch& launch) {
    emit closing();
    m_document = std::move(document);
    if (m_document)
        connect(m_document.get(), &Document::changed, this, &DocumentManager::changed);
    emit opened();
    // A teacher who opens another program goes on presenting.
    m_workspace.setMode(sketch() != nullptr                          ? Mode::Building
                        : m_workspace.workMode() == Mode::Presenting ? Mode::Presenting
                                                                     : Mode::Debugging);
    m_workspace.load(launch);
    emit changed();
}

void DocumentManager::takeUpName(Launch& launch) const {
    if (m_document == nullptr || launch.program == m_document->path())
        return;
    launch.program = m_document->path();
    launch.workingFolder = QFileInfo(launch.program).path();
}

void DocumentManager::applyTo(Launch& launch) {
    if (!m_document)
        return;
    launch.unsavedText.clear();
    takeUpName(launch);
    if (!m_document->isModified() && m_document->hasChangedOnDisk() &&
        !m_document->load().isEmpty())
        return; // The worker reads the file, and says what is wrong with it.
    if (ProgramText* text = program()) {
        text->supplyImports();
        launch.editorText = text->text();
    } else {
        launch.sketchRevision = sketch()->revision();
    }
    emit restarting();
    if (sketch() != nullptr || m_document->isModified())
        launch.unsavedText = keepText(sketch() != nullptr ? m_document->snapshot()
                                                          : program()->plainText().toUtf8());
}

/// Each run has a file of its own, as an earlier one may still be replayed.
QString DocumentManager::keepText(const QByteArray& text) {
    QString path = m_folder.filePath(QStringLiteral("running%1").arg(++m_textCount));
    complain(m_window, writeWhole(path, text));
    return path;
}

bool DocumentManager::isOutdated() const {
    const Launch& launch = m_workspace.launch();
    return program() != nullptr
               ? program()->text() != launch.editorText
               : sketch() != nullptr && sketch()->revision() != launch.sketchRevision;
}

bool DocumentManager::mayClose() {
    if (mayDropRun && !mayDropRun())
        return false;
    if (!m_document)
        return true;
    emit m_document->typingMustEnd();
    if (!m_document->isModified())
        return true;
    const int choice = askUser(
        m_window, tr("Unsaved Work"),
        tr("Do you want to save the changes to %1?").arg(QFileInfo(m_document->path()).fileName()),
        {tr("Save"), tr("Discard"), tr("Cancel")});
    return choice == 0 ? save() : choice == 1;
}

bool DocumentManager::save() {
    if (!m_document || m_document->isUntitled())
        return saveAs();
    followDisk();
    return saveTo(m_document->path());
}

QString DocumentManager::placeToSave() const {
    const QString& path = m_workspace.filePath();
    return isTemporary(path) ? QDir::current().filePath(QFileInfo(path).fileName()) : path;
}

bool DocumentManager::saveAs() {
    if (!m_document)
        return false;
    const QString path =
        askWhereToSave(m_window, tr("Save As"), placeToSave(), {m_document->filter()}, m_workspace);
    return !path.isEmpty() && saveTo(path);
}

bool DocumentManager::saveTo(const QString& path) {
    if (const QString problem = m_document->saveAs(path); !problem.isEmpty()) {
        askUser(m_window, tr("Writing a File"), problem, {tr("OK")});
        return false;
    }
    if (m_workspace.filePath() == path)
        return true;
    m_workspace.setFilePath(path);
    emit changed();
    return true;
}

void DocumentManager::followDisk() {
    if (!m_document || m_isAsking || !m_document->hasChangedOnDisk())
        return;
    const QScopedValueRollback asking(m_isAsking, true);
    if (m_document->isModified() &&
        askUser(m_window, tr("The File Has Changed"),
                tr("Another program has changed %1, and you have changes here too. If you load "
                   "its version, Undo brings yours back.")
                    .arg(QFileInfo(m_document->path()).fileName()),
                {tr("Load Its Version"), tr("Keep Mine")}) != 0)
        return m_document->overlookDisk();
    if (const QString problem = m_document->load(); !problem.isEmpty())
        complain(m_window, tr("The file has changed, and cannot be loaded again. %1").arg(problem),
                 tr("The File Has Changed"));
}

} // namespace flowstep

#include "ui/program/program_pane.h"

#include "ui/program/code_editor.h"
#include "ui/program/completion.h"
#include "ui/program/edit_bar.h"
#include "ui/program/file_tabs.h"
#include "ui/program/find_bar.h"
#include "ui/program/name_tips.h"
#include "ui/workspace/breakpoints.h"

#include <QBoxLayout>
#include <QFile>
#include <QScopedValueRollback>
#include <QStackedLayout>

namespace flowstep {

ProgramPane::ProgramPane(Workspace& workspace, DocumentManager& documents)
    : m_workspace(workspace), m_documents(documents), m_editor(new CodeEditor),
      m_viewer(new CodeEditor), m_editorMarks(workspace, *m_editor),
      m_viewerMarks(workspace, *m_viewer), m_tabs(new FileTabs(workspace)),
      m_pages(new QStackedLayout), m_findBar(new FindBar) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabs);
    column->addLayout(m_pages, 1);
    column->addWidget(m_findBar);
    column->addWidget(new EditBar(workspace, documents));
    m_editor->setAccessibleName(tr("Program"));
    m_viewer->setAccessibleName(tr("Source that is only shown"));
    m_viewer->setReadOnly(true);
    m_viewer->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_editorMarks.file = 0;
    connectEditor(*m_editor, m_editorMarks);
    connectEditor(*m_viewer, m_viewerMarks);
    new Completion(*m_editor, workspace.workerExecutable());

    connect(&m_editor->source(), &SourceDocument::edited, this, [this] {
        if (m_documents.program() != nullptr && !m_isFilling)
            m_documents.program()->setText(m_editor->text());
    });
    connect(m_tabs, &FileTabs::chosen, this, [this](const QString& path) {
        showPath(path);
        shownMarks().refresh(m_current);
    });
    connect(&documents, &DocumentManager::opened, this, &ProgramPane::startOnDocument);
    connect(&documents, &DocumentManager::changed, this, &ProgramPane::followText);
    connect(&workspace, &Workspace::runReplaced, this, [this] {
        const QScopedValueRollback filling(m_isFilling, true);
        m_current = {};
        // A run that has begun earlier knows its text, which may have been edited since.
        const auto& files = m_workspace.recording().structure().files;
        m_startedText =
            files.empty() || m_documents.program() == nullptr ? m_text : qt(files[0].text);
        m_editorMarks.lines = m_startedText == m_text ? LineMap() : LineMap(m_startedText, m_text);
        m_editorMarks.path = m_workspace.launch().program.toStdString();
        m_viewerMarks.file = noId;
        m_viewerMarks.path.clear();
        m_viewer->startOn({});
        m_pages->setCurrentWidget(m_documents.program() != nullptr ? m_editor : m_viewer);
    });
    workspace.onFlush(this, Change::Content | Change::Document | Change::Mode,
                      &ProgramPane::refresh);
}

void ProgramPane::connectEditor(CodeEditor& editor, SourceMarks& marks) {
    m_pages->addWidget(&editor);
    new NameTips(m_workspace, editor, marks);
    connect(&editor, &CodeEditor::breakpointWanted, this, [this, &marks](int line) {
        if (!marks.path.empty())
            m_workspace.setBreakpoints(
                toggled(m_workspace.breakpoints(), {BreakKind::Line, marks.path, line}));
    });
    const auto selectLine = [this, &editor, &marks] {
        const int line = marks.lines.before(editor.caretLine());
        Selection selection = line > 0 ? Selection::ofLine({marks.file, line}) : Selection();
        if (!editor.hasFocus() || selection == m_workspace.selection() || marks.file == noId ||
            marks.file >= m_workspace.moment().structure().files.size())
            return;
        m_caretSelection = selection;
        m_workspace.select(std::move(selection));
    };
    // The caret also moves in the midst of an edit, when the lines have yet to be mapped.
    connect(&editor, &CodeEditor::cursorPositionChanged, this, selectLine, Qt::QueuedConnection);
    connect(&editor, &CodeEditor::findWanted, this, &ProgramPane::beginFinding);
    connect(&editor, &CodeEditor::escaped, this, [this, &editor] {
        editor.clearFocus();
        m_workspace.select({});
    });
    m_workspace.onFlush(this, Change::Theme, [&marks] { marks.applyTheme(); });
}

CodeEditor& ProgramPane::shown() const {
    return *static_cast<CodeEditor*>(m_pages->currentWidget());
}

SourceMarks& ProgramPane::shownMarks() {
    return &shown() == m_editor ? m_editorMarks : m_viewerMarks;
}

void ProgramPane::hideLines(const std::vector<std::pair<int, int>>& spans) {
    CodeEditor& editor = m_documents.program() != nullptr ? *m_editor : *m_viewer;
    const bool isOwnFile = &editor == m_editor || m_viewerMarks.file == 0;
    editor.hideLines(isOwnFile ? spans : std::vector<std::pair<int, int>>());
}

void ProgramPane::showLines(int first, int last) {
    showFile(0);
    shown().scrollToLines(shownMarks().lines.after(first), shownMarks().lines.after(last));
}

void ProgramPane::beginEditing() {
    showFile(0);
    shown().setFocus();
}

void ProgramPane::beginFinding() {
    m_findBar->beginOn(shown());
}

void ProgramPane::openModule(const QString& path) {
    const bool isProgram = path == m_workspace.launch().program;
    if (!isProgram)
        m_tabs->add(path);
    showPath(isProgram ? QString() : path);
    shownMarks().refresh(m_current);
}

void ProgramPane::startOnDocument() {
    const QScopedValueRollback filling(m_isFilling, true);
    const ProgramText* program = m_documents.program();
    m_editor->clearFocus();
    m_editor->startOn(program != nullptr ? program->text() : "");
    m_text = program != nullptr ? program->plainText() : "";
    m_editorMarks.path.clear();
    m_findBar->hide();
}

void ProgramPane::followText() {
    const ProgramText* program = m_documents.program();
    if (program == nullptr)
        return;
    {
        const QScopedValueRollback filling(m_isFilling, true);
        m_editor->changeTo(program->text());
    }
    const QString before = std::exchange(m_text, program->plainText());
    if (before == m_text)
        return;
    m_editorMarks.lines = LineMap(m_startedText, m_text);
    const LineMap moved(before, m_text);
    std::vector<Breakpoint> breakpoints;
    for (Breakpoint breakpoint : m_workspace.breakpoints()) {
        if (breakpoint.kind == BreakKind::Line && breakpoint.subject == m_editorMarks.path)
            breakpoint.line = moved.after(breakpoint.line);
        if (std::ranges::none_of(breakpoints,
                                 [&](const Breakpoint& kept) { return kept.isAt(breakpoint); }))
            breakpoints.push_back(breakpoint);
    }
    if (breakpoints != m_workspace.breakpoints())
        m_workspace.setBreakpoints(breakpoints);
}

/// A runner has no line of its own, so the main thread's stays in view.
SourceLine ProgramPane::lineOfStep() const {
    const State& state = m_workspace.moment().state();
    if (state.end || state.error() != nullptr)
        return state.error() != nullptr ? state.error()->line : SourceLine();
    if (state.stop && state.stop->line.isKnown())
        return state.stop->line;
    if (state.lastStep.line.isKnown() && !(state.stop && !state.stop->waits.empty()))
        return state.lastStep.line;
    return state.threads.empty() ? SourceLine() : state.threads[mainThreadId].now.line;
}

void ProgramPane::refresh(const Workspace& workspace, Changes changes) {
    if (&shown() == m_viewer && m_viewerMarks.file == noId)
        showPath(qt(m_viewerMarks.path));
    if (const SourceLine line = lineOfStep(); std::exchange(m_current, line) != line)
        bringIntoSight(line);
    // An audience sees only a few lines, and those that have built the op tell more than its run.
    if (workspace.theme().isPresenting && !workspace.debugOptions().isLesson &&
        changes.testAnyFlags(Changes(Change::Cursor) | Change::Mode | Change::Theme)) {
        const NodeRef op = workspace.moment().nodeOfStep();
        const SourceLine origin = workspace.moment().node(op).line;
        bringIntoSight(workspace.moment().has(op) && origin.isKnown() ? origin : m_current);
    }
    if (changes.testFlag(Change::Selection) &&
        std::exchange(m_caretSelection, {}) != workspace.selection())
        bringIntoSight(workspace.selectedLine());
    shownMarks().refresh(m_current);
}

void ProgramPane::bringIntoSight(SourceLine line) {
    constexpr int linesOfContext = 3;
    if (!line.isKnown())
        return;
    showFile(line.file);
    const int shownLine = shownMarks().lines.after(line.line);
    shown().scrollToLines(shownLine, shownLine, linesOfContext);
}

void ProgramPane::showFile(int file) {
    if (file == 0 && m_documents.program() != nullptr) {
        m_tabs->mark({});
        return m_pages->setCurrentWidget(m_editor);
    }
    const auto& files = m_workspace.moment().structure().files;
    if (file < 0 || file >= files.size())
        return;
    m_tabs->mark(file == 0 ? QString() : qt(files[file].path));
    m_pages->setCurrentWidget(m_viewer);
    if (std::exchange(m_viewerMarks.file, file) == file)
        return;
    const QScopedValueRollback filling(m_isFilling, true);
    m_viewer->startOn(qt(files[file].text));
    m_viewerMarks.path = files[file].path;
}

/// A module that is not loaded yet is shown as it is on the disk. The program's path is empty.
void ProgramPane::showPath(const QString& path) {
    const auto& files = m_workspace.moment().structure().files;
    const auto loaded = std::ranges::find(files, path.toStdString(), &event::FileLoaded::path);
    if (path.isEmpty() || loaded != files.end())
        return showFile(path.isEmpty() ? 0 : loaded->file);
    m_tabs->mark(path);
    m_pages->setCurrentWidget(m_viewer);
    m_viewerMarks.file = noId;
    if (std::exchange(m_viewerMarks.path, path.toStdString()) == path.toStdString())
        return;
    QFile file(path);
    const QScopedValueRollback filling(m_isFilling, true);
    m_viewer->startOn(file.open(QIODevice::ReadOnly)
                          ? QString::fromUtf8(file.read(ProgramText::mostBytes))
                          : file.errorString());
}

} // namespace flowstep

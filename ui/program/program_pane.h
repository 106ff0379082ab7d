#pragma once

#include "ui/documents/document_manager.h"
#include "ui/program/source_marks.h"

#include <QWidget>

class QStackedLayout;

namespace flowstep {

class FileTabs;
class FindBar;

/// The user's source, with the line of this step. The program's own file can be edited; a notebook,
/// an imported module and the text of a recording are only shown.
class ProgramPane final : public QWidget {
    Q_OBJECT

public:
    ProgramPane(Workspace& workspace, DocumentManager& documents);

    /// The line that is marked as the present one.
    SourceLine currentLine() const { return m_current; }
    CodeEditor& editor() const { return *m_editor; }
    /// Of the program's own file as it is shown, from first to last. All others show.
    void hideLines(const std::vector<std::pair<int, int>>& spans);
    /// Scrolls as little as shows those lines of the program, or the first of them.
    void showLines(int first, int last);
    void beginEditing();
    void beginFinding();
    /// Shows a module of the program in a tab, whether or not it is loaded yet.
    void openModule(const QString& path);

private:
    void connectEditor(CodeEditor& editor, SourceMarks& marks);
    void startOnDocument();
    void followText();
    void refresh(const Workspace& workspace, Changes changes);
    SourceLine lineOfStep() const;
    void bringIntoSight(SourceLine line);
    void showFile(int file);
    void showPath(const QString& path);
    CodeEditor& shown() const;
    SourceMarks& shownMarks();

    Workspace& m_workspace;
    DocumentManager& m_documents;
    CodeEditor* m_editor;
    CodeEditor* m_viewer;
    SourceMarks m_editorMarks;
    SourceMarks m_viewerMarks;
    FileTabs* m_tabs;
    QStackedLayout* m_pages;
    FindBar* m_findBar;
    QString m_text;        ///< As Python would read what the editor has.
    QString m_startedText; ///< The same when the run began.
    SourceLine m_current;
    /// What the caret has just selected. The view does not scroll to that.
    std::optional<Selection> m_caretSelection;
    bool m_isFilling = false;
};

} // namespace flowstep

#pragma once

#include "ui/control/workspace.h"

#include <QWidget>

class QsciScintilla;

namespace flowstep {

/// The user's source, with the line of this step and the lines at which threads wait.
class ProgramPane final : public QWidget {
    Q_OBJECT

public:
    explicit ProgramPane(Workspace& workspace);

    /// The line that is marked as the present one.
    SourceLine currentLine() const { return m_current; }

private:
    void applyTheme();
    void refresh();
    SourceLine lineOfStep() const;
    void markLines();
    void markFindings();
    void mark(SourceLine line, int marker);
    void bringIntoSight(SourceLine line);
    void showFile(int file);
    void fitMargin();

    Workspace& m_workspace;
    QsciScintilla* m_editor;
    int m_file = noId;
    SourceLine m_current;
    std::size_t m_findingCount = 0; ///< Of those that are marked.
    bool m_isSelecting = false;
};

} // namespace flowstep

#pragma once

#include "ui/program/line_map.h"
#include "ui/program/line_marks.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

class CodeEditor;

/// Marks in an editor what the run says about the lines of one file.
class SourceMarks {
public:
    SourceMarks(const Workspace& workspace, CodeEditor& editor);

    void applyTheme();
    /// `current` is the line of this step.
    void refresh(SourceLine current);

    int file = noId;
    std::string path;
    LineMap lines; ///< From the text that runs to the one that is shown.

private:
    void markRun(SourceLine current, LineMarks& marks) const;
    void markFaults(LineMarks& marks) const;
    /// 0, which no line has, for a line of another file.
    int shownLine(SourceLine line) const;

    const Workspace& m_workspace;
    CodeEditor& m_editor;
};

} // namespace flowstep

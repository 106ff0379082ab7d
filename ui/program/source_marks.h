#pragma once

#include "ui/control/workspace.h"
#include "ui/program/line_map.h"

namespace flowstep {

class CodeEditor;

/// Marks in an editor what the run says about the lines of one file.
class SourceMarks {
public:
    SourceMarks(const Workspace& workspace, CodeEditor& editor);

    void applyTheme();
    /// `current` is the line of this step.
    void refresh(SourceLine current);
    /// Their places are no longer right.
    void invalidate() { m_notes.reset(); }

    int file = noId;
    std::string path;
    LineMap lines; ///< From the text that runs to the one that is shown.

private:
    void markRun(SourceLine current);
    void markFaults();
    void mark(SourceLine line, int marker);
    int rowOf(SourceLine line) const;

    const Workspace& m_workspace;
    CodeEditor& m_editor;
    /// How many findings are marked, and whether an error is.
    std::optional<std::pair<std::size_t, bool>> m_notes;
};

} // namespace flowstep

#pragma once

#include "ui/widgets/entry_line.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// A line of Python that is evaluated in the paused call.
class PythonPrompt final : public EntryLine {
    Q_OBJECT

public:
    explicit PythonPrompt(Workspace& workspace);

private:
    void refresh();
    void evaluate();

    Workspace& m_workspace;
};

} // namespace flowstep

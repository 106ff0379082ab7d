#pragma once

#include "ui/workspace/workspace.h"

#include <set>

class QSettings;

namespace flowstep {

/// Keeps the breakpoints and the watches in the settings. One on a line is kept with the file of
/// that line, so it holds in every program that loads the file.
class BreakpointMemory final : public QObject {
public:
    BreakpointMemory(Workspace& workspace, QSettings& settings, QObject* parent);

private:
    void recall();
    /// Moves that file's breakpoints from the dormant ones into the list.
    void adopt(const std::string& path);
    void remember();

    Workspace& m_workspace;
    QSettings& m_settings;
    std::set<std::string> m_modules; ///< The files whose breakpoints are in the list.
    std::size_t m_filesSeen = 0;
};

} // namespace flowstep

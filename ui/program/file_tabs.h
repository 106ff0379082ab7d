#pragma once

#include "ui/workspace/workspace.h"

#include <QTabBar>

namespace flowstep {

/// A tab for the program, and one for each module that it has loaded, that it imports from its own
/// folder, or that the user has opened. It is hidden while there is only the program.
class FileTabs final : public QTabBar {
    Q_OBJECT

public:
    explicit FileTabs(Workspace& workspace);

    /// Adds a tab unless there is one.
    void add(const QString& path);
    /// Makes it the present tab, without a signal. The program's path is empty.
    void mark(const QString& path);

signals:
    void chosen(const QString& path);

private:
    void startOver();
    void followRun();
    void addImportsOf(const std::string& text);
    void addTabOf(const QString& path);
    int indexOf(const QString& path) const;

    Workspace& m_workspace;
    QString m_program;
    std::size_t m_filesSeen = 0;
};

} // namespace flowstep

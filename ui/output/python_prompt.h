#pragma once

#include "ui/workspace/workspace.h"

#include <QLineEdit>

namespace flowstep {

/// A line of Python that is evaluated in the paused call. The arrow keys go through earlier ones.
class PythonPrompt final : public QLineEdit {
    Q_OBJECT

public:
    explicit PythonPrompt(Workspace& workspace);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void evaluate();

    Workspace& m_workspace;
    QStringList m_history;
    qsizetype m_recalled = 0;
};

} // namespace flowstep

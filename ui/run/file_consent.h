#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// Asks when the worker has refused to run a graph's file ops, and repeats the order if it may.
class FileConsent : public QObject {
    Q_OBJECT

public:
    FileConsent(Workspace& workspace, QWidget& window);

private:
    const event::Remarked* freshRefusal() const;
    void ask();

    Workspace& m_workspace;
    QWidget& m_window;
    StepNumber m_askedAt = noId;
};

} // namespace flowstep

#pragma once

#include "ui/workspace/workspace.h"

#include <QScrollArea>

namespace flowstep {

/// Stands in for the graph of a program that has threads or a coordinator, but no op.
class ThreadStage final : public QScrollArea {
    Q_OBJECT

public:
    /// It shows in the place of `graph`, which must have the same parent.
    ThreadStage(Workspace& workspace, QWidget& graph);
};

} // namespace flowstep

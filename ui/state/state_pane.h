#pragma once

#include "ui/workspace/workspace.h"

#include <QScrollArea>

namespace flowstep {

/// Queues, threads and variables in one column, each as tall as its content.
class StatePane final : public QScrollArea {
    Q_OBJECT

public:
    explicit StatePane(Workspace& workspace);
};

} // namespace flowstep

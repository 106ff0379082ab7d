#pragma once

#include "engine/protocol/ids.h"
#include "engine/tensor/tensor.h"

#include <QStringList>

#include <optional>

namespace flowstep {

/// How the user has chosen to step, and what of the program's Python to look at.
struct DebugOptions {
    /// One call of a thread, counted from the innermost.
    struct Frame {
        ThreadId thread = noId;
        int index = 0;
    };
    struct Array {
        QString name;
        Tensor elements;
    };

    bool followsAction = false; ///< The graph opens the scopes around the op of the step.
    bool stopsAtErrors = false;
    std::optional<bool> stepsAllThreads; ///< Otherwise it goes by the size of the program.
    bool isLesson = false; ///< Its pages expect all threads, fixed folds and no stop at an error.
    QStringList watches;
    std::optional<Frame> frame; ///< Until the next move.
    std::optional<Array> array; ///< For the Value pane, until the next move or selection.
};

} // namespace flowstep

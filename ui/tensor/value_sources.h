#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// One tensor that the user can look at.
struct ValueSource {
    QString label;
    ValueSummary summary;
    ValueSummary previous; ///< What a variable held before its last write.
};

struct ValueSources {
    std::vector<ValueSource> list;
    int itemCount = 0; ///< Of a queue.
};

/// The array that the user has opened, the selected variable's value, the components of that item
/// of the selected queue, the outputs of the selected op, or the weights and the output of the
/// selected scope. Otherwise it is the outputs of this step's op, and then all variables.
ValueSources valueSourcesOf(const Workspace& workspace, int item);

/// Why there is no whole tensor, as rich text.
QString lackText(const reply::ValueSent& answer, const Workspace& workspace);

} // namespace flowstep

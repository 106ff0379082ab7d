#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// One tensor that the user can look at: what the recording has of it, and where the rest lies.
struct ValueSource {
    QString label;
    ValueSummary summary;
    ValueSummary previous;
    ValueAddress address; ///< Its step is that of the value's last change.
};

/// The selected variable's value, the selected queue's items, or the outputs of the selected op or
/// of this step's.
std::vector<ValueSource> valueSourcesOf(const Workspace& workspace);

/// No value, unless the summary has every element.
Tensor wholeOf(const ValueSummary& summary);

} // namespace flowstep

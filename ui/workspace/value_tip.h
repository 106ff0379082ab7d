// What hovering over an op, an edge, a slot or a variable tells of its value.
#pragma once

#include "engine/recording/moment.h"
#include "ui/theme/theme.h"

namespace flowstep {

/// Rich text with the first elements, the statistics, a histogram and the picture of each value. It
/// is empty if there are none.
QString valueTip(std::span<const ValueSummary> values, const Theme& theme);

/// The same for the item in a slot of a queue, with where it came from.
QString itemTip(const Moment& moment, const QueueState& queue, int slot, const Theme& theme);

} // namespace flowstep

// Names for boxes that have none of their own, or a poor one.
#pragma once

#include "engine/recording/moment.h"

namespace flowstep {

/// For a PartitionedCall: its signature, or else its function without what TensorFlow has added to
/// the name. Empty for any other op.
std::string titleOfCall(const Moment& moment, const event::NodeAdded& node);

/// What the labels begin with, such as "block_3". If that is little, it names the first and the
/// last.
std::string sharedLabel(const std::vector<std::string>& labels);
/// The first and the last.
std::string labelOfStretch(const std::vector<std::string>& labels);
/// "layer" for labels that differ only in a number at their end. Otherwise the first and the last.
std::string labelOfSeries(const std::vector<std::string>& labels);

} // namespace flowstep

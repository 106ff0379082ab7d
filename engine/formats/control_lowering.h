#pragma once

#include <string>
#include <unordered_set>
#include <vector>

namespace flowstep::proto {
class FunctionDef;
class NodeDef;
} // namespace flowstep::proto

// TensorFlow 2 writes a branch or a loop as one op that names functions. Here, as in its own
// runtime, that becomes the Switch, Merge, Enter and Exit of TensorFlow 1 around calls of those.
namespace flowstep::formats {

/// An If, a Case or a While, stateless or not.
bool isFunctionalControl(const proto::NodeDef& node);
/// The names of the functions that such an op calls. A loop's body is the last.
std::vector<std::string> functionsOfControl(const proto::NodeDef& node);

/// Gives the ops that do its work, named below it with names that are not `taken`. The node itself
/// is left with the results as its inputs, and with what they must wait for.
std::vector<proto::NodeDef> lowerControl(proto::NodeDef& node,
                                         const std::vector<const proto::FunctionDef*>& functions,
                                         const std::unordered_set<std::string>& taken);

} // namespace flowstep::formats

#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

namespace flowstep {

class OpRegistry;

namespace proto {
class FunctionDef;
class FunctionDefLibrary;
class NodeDef;
} // namespace proto

namespace formats {

/// The functions of a graph file, which must outlive this. A call runs as a copy of its body.
class FunctionCalls {
public:
    FunctionCalls(const proto::FunctionDefLibrary& library, const OpRegistry& registry);

    /// Also for a branch or a loop whose functions are all there.
    bool isCall(const proto::NodeDef& node) const { return !functionsOf(node).empty(); }
    /// Of the function that a call names. For a branch or a loop it is the last one.
    const std::string& calleeOf(const proto::NodeDef& call) const;
    /// Whether the call is a dataset's, or an iterator's. That op stays, and calls the body itself.
    bool isOfDataset(const proto::NodeDef& node) const;
    /// Gives the body, named below the call, and turns the call into what passes its results on.
    /// The body may hold more calls. `taken` has the names of the graph's nodes.
    std::vector<proto::NodeDef> expand(proto::NodeDef& call,
                                       const std::unordered_set<std::string>& taken) const;

private:
    std::vector<const proto::FunctionDef*> functionsOf(const proto::NodeDef& node) const;
    std::vector<proto::NodeDef> copyBody(const proto::FunctionDef& function,
                                         proto::NodeDef& call) const;
    /// `name` is for a stage with several functions. `input` moves past those that this one
    /// captures.
    std::vector<proto::NodeDef> lendBody(const proto::FunctionDef& function, proto::NodeDef& stage,
                                         const std::string& name, int& input) const;
    /// The index of the first of a node's outputs that go by that name.
    int firstOutput(const proto::NodeDef& node, const std::string& name) const;

    const OpRegistry& m_registry;
    std::map<std::string, const proto::FunctionDef*> m_functions;
};

} // namespace formats
} // namespace flowstep

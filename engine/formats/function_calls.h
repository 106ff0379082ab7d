#pragma once

#include <map>
#include <string>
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

    bool isCall(const proto::NodeDef& node) const { return functionOf(node) != nullptr; }
    /// Of the function that a call names.
    const std::string& calleeOf(const proto::NodeDef& call) const;
    /// Gives the body, named below the call, and turns the call into what passes its results on.
    /// The body may hold more calls.
    std::vector<proto::NodeDef> expand(proto::NodeDef& call) const;

private:
    const proto::FunctionDef* functionOf(const proto::NodeDef& node) const;
    /// The index of the first of a node's outputs that go by that name.
    int firstOutput(const proto::NodeDef& node, const std::string& name) const;

    const OpRegistry& m_registry;
    std::map<std::string, const proto::FunctionDef*> m_functions;
};

} // namespace formats
} // namespace flowstep

#pragma once

#include "engine/protocol/ids.h"
#include "engine/protocol/value_summary.h"
#include "engine/tensor/op_vocabulary.h"
#include "engine/tensor/source_line.h"

#include <optional>
#include <string>
#include <vector>

// Events of a program that builds graphs.
namespace flowstep::event {

/// Comes before the first mention of the file. File 0 is the program.
struct FileLoaded {
    int file = 0;
    std::string path;
    std::string text; ///< UTF-8 with "\n" line ends, however the file was saved.
};

/// Comes before the first node of that type.
struct OpExplained {
    std::string type;
    std::string explanation;
    std::string family;
};

struct OutputType {
    DType dtype = DType::Invalid;
    bool isRef = false;
    PartialShape shape;
};

struct AttributeText {
    std::string name;
    std::string text;
};

/// Nodes arrive in the order of their ids, each after its inputs. A graph begins with its first.
struct NodeAdded {
    NodeRef ref;
    std::string name;
    std::string type;
    OpRole role = OpRole::Compute;
    std::vector<Port> inputs;
    std::vector<NodeId> controlInputs;
    std::vector<OutputType> outputs;
    std::vector<AttributeText> attributes;
    SourceLine line;
    ValueSummary constant;            ///< For a Const.
    std::optional<QueueLayout> queue; ///< For a queue's handle.
    std::string device;
    std::string obstacle; ///< Why it cannot run, for a node of a file.
};

/// Gives all inputs anew, as when a loop is closed by its back edge.
struct NodeRewired {
    NodeRef ref;
    std::vector<Port> inputs;
    std::vector<NodeId> controlInputs;
};

struct ShapeSet {
    GraphId graph = noId;
    Port port;
    PartialShape shape;
};

enum class SubjectKind : std::uint8_t { Tensor, Op, Variable, Queue, Session, Thread, Coordinator };

/// A line of the program gave a Python name, such as `y`, `self.w` or `ops[1]`, to something.
struct NameBound {
    std::string name;
    SubjectKind kind = SubjectKind::Tensor;
    GraphId graph = noId; ///< For tensors, ops, variables and queues.
    int id = noId;        ///< Their node, or else the id of the session, thread or coordinator.
    int output = 0;
};

/// The program itself opened a scope. Those that library functions open are not reported.
struct ScopeEntered {
    GraphId graph = noId;
    std::string path; ///< Without a trailing slash.
    bool isVariableScope = false;
    Reuse reuse = Reuse::No;
};

/// `reuse_variables()` was called on a scope.
struct ReuseTurnedOn {
    GraphId graph = noId;
    std::string path;
};

/// The program itself opened a `control_dependencies` block. No nodes: it clears the outer ones.
struct ControlBlockEntered {
    GraphId graph = noId;
    std::vector<NodeId> dependencies;
};

struct VariableCreated {
    NodeRef ref;
    bool isTrainable = false;
    bool isResource = false;
    bool isShareable = false; ///< Made by `get_variable`.
    DType dtype = DType::Invalid;
    PartialShape shape;
};

/// `get_variable` found the variable, and built nothing.
struct VariableReused {
    NodeRef ref;
    std::string nameScope; ///< Where the ops that use it go, such as "encoder_1".
};

struct RunnerCreated {
    NodeRef queue;
    std::vector<NodeId> enqueueOps;
};

struct Collected {
    NodeRef ref;
    std::string key;
};

/// The first event, if the file is a graph and no program.
struct GraphOpening {
    std::string path;
};

/// The graph is whole. What came before is there at step 0, and is part of no step.
struct GraphOpened {
    std::string format;
    std::string checkpoint;            ///< The one that lies with it, if any.
    std::vector<std::string> faults;   ///< For which part of the graph is missing or was mended.
    std::vector<std::string> warnings; ///< Damage that left the graph whole.
};

/// Answers an order to save a graph.
struct GraphSaved {
    std::string path;
    std::string error;
};

} // namespace flowstep::event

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

    static constexpr int tag = 1;
    using Fields = FieldList<Field<1, &FileLoaded::file>, Field<2, &FileLoaded::path>,
                             Field<3, &FileLoaded::text>>;
};

/// Comes before the first node of that type.
struct OpExplained {
    std::string type;
    std::string explanation;
    std::string family;

    static constexpr int tag = 2;
    using Fields = FieldList<Field<1, &OpExplained::type>, Field<2, &OpExplained::explanation>,
                             Field<3, &OpExplained::family>>;
};

struct OutputType {
    DType dtype = DType::Invalid;
    bool isRef = false;
    PartialShape shape;

    using Fields = FieldList<Field<1, &OutputType::dtype>, Field<2, &OutputType::isRef>,
                             Field<3, &OutputType::shape>>;
};

struct AttributeText {
    std::string name;
    std::string text;

    using Fields = FieldList<Field<1, &AttributeText::name>, Field<2, &AttributeText::text>>;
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

    static constexpr int tag = 3;
    using Fields =
        FieldList<Field<1, &NodeAdded::ref>, Field<2, &NodeAdded::name>, Field<3, &NodeAdded::type>,
                  Field<4, &NodeAdded::role>, Field<5, &NodeAdded::inputs>,
                  Field<6, &NodeAdded::controlInputs>, Field<7, &NodeAdded::outputs>,
                  Field<8, &NodeAdded::attributes>, Field<9, &NodeAdded::line>,
                  Field<10, &NodeAdded::constant>, Field<11, &NodeAdded::queue>,
                  Field<12, &NodeAdded::device>, Field<13, &NodeAdded::obstacle>>;
};

/// Gives all inputs anew, as when a loop is closed by its back edge.
struct NodeRewired {
    NodeRef ref;
    std::vector<Port> inputs;
    std::vector<NodeId> controlInputs;

    static constexpr int tag = 4;
    using Fields = FieldList<Field<1, &NodeRewired::ref>, Field<2, &NodeRewired::inputs>,
                             Field<3, &NodeRewired::controlInputs>>;
};

struct ShapeSet {
    GraphId graph = noId;
    Port port;
    PartialShape shape;

    static constexpr int tag = 5;
    using Fields = FieldList<Field<1, &ShapeSet::graph>, Field<2, &ShapeSet::port>,
                             Field<3, &ShapeSet::shape>>;
};

enum class SubjectKind : std::uint8_t { Tensor, Op, Variable, Queue, Session, Thread, Coordinator };

/// A line of the program gave a Python name, such as `y`, `self.w` or `ops[1]`, to something.
struct NameBound {
    std::string name;
    SubjectKind kind = SubjectKind::Tensor;
    GraphId graph = noId; ///< For tensors, ops, variables and queues.
    int id = noId;        ///< Their node, or else the id of the session, thread or coordinator.
    int output = 0;

    static constexpr int tag = 6;
    using Fields = FieldList<Field<1, &NameBound::name>, Field<2, &NameBound::kind>,
                             Field<3, &NameBound::graph>, Field<4, &NameBound::id>,
                             Field<5, &NameBound::output>>;
};

/// The program itself opened a scope. Those that library functions open are not reported.
struct ScopeEntered {
    GraphId graph = noId;
    std::string path; ///< Without a trailing slash.
    bool isVariableScope = false;
    Reuse reuse = Reuse::No;

    static constexpr int tag = 7;
    using Fields =
        FieldList<Field<1, &ScopeEntered::graph>, Field<2, &ScopeEntered::path>,
                  Field<3, &ScopeEntered::isVariableScope>, Field<4, &ScopeEntered::reuse>>;
};

/// `reuse_variables()` was called on a scope.
struct ReuseTurnedOn {
    GraphId graph = noId;
    std::string path;

    static constexpr int tag = 8;
    using Fields = FieldList<Field<1, &ReuseTurnedOn::graph>, Field<2, &ReuseTurnedOn::path>>;
};

/// The program itself opened a `control_dependencies` block. No nodes: it clears the outer ones.
struct ControlBlockEntered {
    GraphId graph = noId;
    std::vector<NodeId> dependencies;

    static constexpr int tag = 9;
    using Fields = FieldList<Field<1, &ControlBlockEntered::graph>,
                             Field<2, &ControlBlockEntered::dependencies>>;
};

struct VariableCreated {
    NodeRef ref;
    bool isTrainable = false;
    bool isResource = false;
    bool isShareable = false; ///< Made by `get_variable`.
    DType dtype = DType::Invalid;
    PartialShape shape;

    static constexpr int tag = 10;
    using Fields =
        FieldList<Field<1, &VariableCreated::ref>, Field<2, &VariableCreated::isTrainable>,
                  Field<3, &VariableCreated::isResource>, Field<4, &VariableCreated::isShareable>,
                  Field<5, &VariableCreated::dtype>, Field<6, &VariableCreated::shape>>;
};

/// `get_variable` found the variable, and built nothing.
struct VariableReused {
    NodeRef ref;
    std::string nameScope; ///< Where the ops that use it go, such as "encoder_1".

    static constexpr int tag = 11;
    using Fields = FieldList<Field<1, &VariableReused::ref>, Field<2, &VariableReused::nameScope>>;
};

struct RunnerCreated {
    NodeRef queue;
    std::vector<NodeId> enqueueOps;

    static constexpr int tag = 12;
    using Fields = FieldList<Field<1, &RunnerCreated::queue>, Field<2, &RunnerCreated::enqueueOps>>;
};

struct Collected {
    NodeRef ref;
    std::string key;

    static constexpr int tag = 35;
    using Fields = FieldList<Field<1, &Collected::ref>, Field<2, &Collected::key>>;
};

/// The first event, if the file is a graph and no program.
struct GraphOpening {
    std::string path;

    static constexpr int tag = 36;
    using Fields = FieldList<Field<1, &GraphOpening::path>>;
};

struct NamedPort {
    std::string name;
    Port port;

    using Fields = FieldList<Field<1, &NamedPort::name>, Field<2, &NamedPort::port>>;
};

/// A way to run a SavedModel, with its own names for the tensors.
struct Signature {
    std::string name;
    std::vector<NamedPort> inputs;
    std::vector<NamedPort> outputs;

    using Fields = FieldList<Field<1, &Signature::name>, Field<2, &Signature::inputs>,
                             Field<3, &Signature::outputs>>;
};

/// The graph is whole. What came before is there at step 0, and is part of no step.
struct GraphOpened {
    std::string format;
    std::string checkpoint;            ///< The one that lies with it, if any.
    std::vector<std::string> faults;   ///< For which part of the graph is missing or was mended.
    std::vector<std::string> warnings; ///< Damage that left the graph whole.
    std::vector<Signature> signatures; ///< The default one first.

    static constexpr int tag = 37;
    using Fields = FieldList<Field<1, &GraphOpened::format>, Field<2, &GraphOpened::checkpoint>,
                             Field<3, &GraphOpened::faults>, Field<4, &GraphOpened::warnings>,
                             Field<5, &GraphOpened::signatures>>;
};

/// What the checkpoint beside a graph file holds for a variable. No session has that value until it
/// is restored.
struct WeightsFound {
    NodeRef variable;
    ValueSummary value;

    static constexpr int tag = 48;
    using Fields = FieldList<Field<1, &WeightsFound::variable>, Field<2, &WeightsFound::value>>;
};

} // namespace flowstep::event

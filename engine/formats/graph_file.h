#pragma once

#include "engine/graph/attr.h"

#include <deque>
#include <memory>

namespace flowstep {

class Graph;
struct Node;
namespace proto {
class MetaGraphDef;
}

namespace formats {

class InputFile;

/// A graph as people have it on disk: a GraphDef, MetaGraphDef, SavedModel or events file, binary
/// or text, gzipped or not. A checkpoint with no graph gives its variables. Those are told apart by
/// content.
class GraphFile {
public:
    /// Also takes the folder of a SavedModel, of logs or of checkpoints, and a checkpoint's prefix
    /// or index. Fails with an Error that names the place and the cause.
    explicit GraphFile(const std::string& path);

    /// Such as "text GraphDef".
    const std::string& format() const { return m_format; }
    /// The prefix of the checkpoint that lies with it, or nothing.
    const std::string& checkpoint() const { return m_checkpoint; }
    /// Damage that left the graph whole.
    const Strings& warnings() const { return m_warnings; }
    /// Where the file breaks off, if it does. Then the content is the nodes before that place.
    const std::string& damage() const { return m_damage; }
    const proto::MetaGraphDef& content() const { return *m_content; }
    proto::MetaGraphDef& content() { return *m_content; }

private:
    void readEvents(InputFile& file);
    void readMessage(InputFile& file);
    void readVariables(const std::string& checkpoint);

    std::shared_ptr<proto::MetaGraphDef> m_content;
    std::string m_format;
    std::string m_checkpoint;
    Strings m_warnings;
    std::string m_damage;
};

/// The graph as a text GraphDef.
std::string graphText(GraphFile file);
std::string graphText(const Graph& graph);
/// Of nodes that belong to no graph, in their order.
std::string graphText(const std::deque<Node>& nodes);

} // namespace formats
} // namespace flowstep

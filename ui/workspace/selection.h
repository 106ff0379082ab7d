#pragma once

#include "engine/protocol/ids.h"

#include <QString>

#include <string>
#include <vector>

namespace flowstep {

/// The one thing that the user has picked, in whichever pane. Variables and queues are nodes.
struct Selection {
    enum class Kind : std::uint8_t { None, Line, Node, Scope, Thread };

    Kind kind = Kind::None;
    SourceLine line;
    NodeRef node;
    std::string scope;
    ThreadId thread = noId;
    /// Sorted. For a family or a page, whose nodes have no name in common.
    std::vector<NodeId> members;

    static Selection ofLine(SourceLine line) { return {.kind = Kind::Line, .line = line}; }
    static Selection ofNode(NodeRef node) { return {.kind = Kind::Node, .node = node}; }
    static Selection ofScope(std::string path) {
        return {.kind = Kind::Scope, .scope = std::move(path)};
    }
    static Selection ofThread(ThreadId thread) { return {.kind = Kind::Thread, .thread = thread}; }

    /// Rich text that selects this when clicked. `text` is plain.
    QString link(const QString& text) const;
    /// The selection behind the address of such a link.
    static Selection fromAddress(const QString& address);

    bool operator==(const Selection&) const = default;
};

} // namespace flowstep

#pragma once

#include "engine/graph/attr.h"
#include "engine/protocol/ids.h"
#include "engine/protocol/message.h"

#include <map>
#include <memory>
#include <unordered_set>

// A graph as the user builds it: it may be unfinished, and it compiles to an engine graph.
namespace flowstep::sketch {

/// Stays the same through all edits of a sketch, and is never used again.
using BlockId = int;
using BlockIds = std::vector<BlockId>;

/// Where an edge comes from. A control edge waits for the op that gives this output.
struct Wire {
    BlockId block = noId;
    int output = 0;

    auto operator<=>(const Wire&) const = default;
};

using Wires = std::vector<Wire>;

/// Where an edge goes to.
struct Socket {
    static constexpr int control = -1;

    BlockId block = noId;
    int argument = control;
    int position = 0; ///< Within a list. One past its end adds to it.

    auto operator<=>(const Socket&) const = default;
};

struct Membership {
    std::string key;
    int output = noId; ///< `noId` for the op itself.
};

/// One op, or a few that belong together, as those of a variable do.
struct Block {
    std::string name; ///< With its scopes.
    std::string type;
    std::vector<Wires> inputs; ///< For each argument.
    Wires after;
    /// The attributes that do not follow from the inputs.
    std::map<std::string, AttrValue> settings;
    std::vector<Membership> collections;
    int x = 0;
    int y = 0;

    Wires& wiresAt(int argument) {
        return argument == Socket::control ? after : inputs.at(argument);
    }
    const Wires& wiresAt(int argument) const {
        return argument == Socket::control ? after : inputs.at(argument);
    }
    template <class T>
    const T& setting(const std::string& key) const {
        const auto found = settings.find(key);
        const T* value = found == settings.end() ? nullptr : std::get_if<T>(&found->second);
        require(value != nullptr, "The setting '{}' is missing, or of the wrong kind.", key);
        return *value;
    }
};

struct Edge {
    Wire from;
    Socket to;

    bool operator==(const Edge&) const = default;
};

/// Copies share the blocks that neither has changed, so one is cheap to keep for undoing.
class Sketch {
public:
    BlockId add(Block block);
    /// The edges that come from it are the caller's to remove.
    void erase(BlockId id) { m_blocks.at(id).reset(); }
    Block& edit(BlockId id);

    bool has(BlockId id) const { return id >= 0 && id < idLimit() && m_blocks[id] != nullptr; }
    const Block& at(BlockId id) const { return *m_blocks.at(id); }
    BlockId idLimit() const { return static_cast<BlockId>(m_blocks.size()); }
    /// From the oldest.
    BlockIds ids() const;
    /// `noId` if there is none.
    BlockId find(std::string_view name) const;
    std::vector<Edge> edgesInto(BlockId id) const;
    /// Whether neither was edited since one was copied from the other.
    bool isSameAs(const Sketch& other) const { return m_blocks == other.m_blocks; }

private:
    std::vector<std::shared_ptr<Block>> m_blocks;
};

/// Tells the scope that a block is drawn and written in. A scope that has the name of a block holds
/// only that block's parts, and does not count. The sketch must outlive it.
class BlockScopes {
public:
    explicit BlockScopes(const Sketch& sketch);
    std::string of(const std::string& name) const;

private:
    std::unordered_set<std::string_view> m_blockNames;
};

/// Why an edit cannot be made.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(Message why) : runtime_error(toText(why)), message(std::move(why)) {}

    Message message;
};

/// "a/b" of "a/b/c", and nothing of "c".
std::string scopeOf(std::string_view name);
std::string baseNameOf(std::string_view name);
std::string joined(std::string_view scope, std::string_view name);
bool liesIn(std::string_view name, std::string_view scope);

} // namespace flowstep::sketch

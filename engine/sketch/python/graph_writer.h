#pragma once

#include "engine/sketch/assembly.h"
#include "engine/sketch/python/scopes.h"

namespace flowstep::sketch::python {

/// Writes the lines that build the finished blocks.
class GraphWriter {
public:
    GraphWriter(const Assembly& assembly, Listing& listing);

    void write();
    /// What the program calls a node or a tensor, or else its name in quotes.
    std::string spellingOf(const std::string& name) const;
    /// The Python name of the object of a queue or a variable. Empty if it has none.
    std::string objectOf(const std::string& node) const;

private:
    struct Bound {
        std::string name;
        Strings outputs;
        bool isShareable = false; ///< Made by `tf.get_variable`.
    };

    void writeBlock(BlockId id);
    /// Opens or closes a `control_dependencies` block as needed.
    void await(BlockId id, const std::string& scope);
    void writeOp(BlockId id);
    void writeVariable(BlockId id);
    void writeShared(BlockId id);
    void writeRunner(const Block& block);
    std::string randomCall(const Block& block);
    std::string minimizeCall(const Block& block);
    void bind(BlockId id, const std::string& call, const Strings& outputs);
    BlockId variableBehind(BlockId id) const;
    std::string tensorAt(Wire wire) const;
    Strings opsAt(const Wires& wires) const;

    const Assembly& m_assembly;
    const Sketch& m_sketch;
    Listing& m_listing;
    BlockScopes m_homes;
    Scopes m_scopes;
    std::vector<Bound> m_bound;
    std::unordered_map<std::string, std::string> m_spellings;
    std::unordered_map<std::string, std::string> m_objects;
    Wires m_awaited;
    std::set<BlockId> m_builtWhileAwaiting;
    bool m_hasLoops = false;
};

} // namespace flowstep::sketch::python

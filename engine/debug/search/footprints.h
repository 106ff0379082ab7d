#pragma once

#include "engine/debug/search/move.h"
#include "engine/runtime/run.h"

#include <set>
#include <unordered_map>

namespace flowstep::search {

/// Works out what ops touch. A variable counts as two things: which buffer it has, and what that
/// holds. So passing an alias on does not conflict with a write in place.
class Footprints {
public:
    /// Whether another op could tell when this one fires.
    static bool isVisible(const Plan& plan, const Plan::Op& op, std::span<const Value> inputs);

    /// Before a kernel runs.
    void addOp(Session& session, const Node& node, std::span<const Value> inputs, Footprint& to);
    /// After the step, for what those kernels turned out to do.
    void addEffects(Footprint& to);
    /// For a move of that run: the run and its session must still be open.
    static void addRun(const LogicalThread& thread, const Plan::Op* op, Footprint& to);
    void addResults(const Run& run, Footprint& to) const;
    /// A failure ends the run, and takes its waiting ops out of their queues.
    Footprint ofFailure(const LogicalThread& thread) const;
    static Access closing(const Session& session);
    /// That of a variable, a queue or a table, and else empty.
    std::string nameOf(ObjectKey key) const;

private:
    struct Write {
        const VariableCell* variable;
        Tensor before;
    };

    void addUse(const Node& node, const Resource& resource, std::span<const Value> inputs,
                Footprint& to);
    void addRead(const Value& value, bool readsElements, Footprint& to) const;
    void addQueue(const Resource& queue, Footprint& to) const;
    ObjectKey keyOf(const Resource* resource) const;

    std::unordered_map<const Resource*, ObjectKey> m_resources;
    std::unordered_map<ObjectKey, std::string> m_names;
    std::unordered_map<std::uint64_t, ObjectKey> m_buffers;
    /// The variables whose buffers have gone into a queue. A batch reads them when it gathers.
    std::map<const Resource*, std::set<ObjectKey>> m_aliases;
    std::vector<std::pair<Session*, const Node*>> m_opened;
    std::vector<Write> m_writes;
};

} // namespace flowstep::search

#pragma once

#include "engine/protocol/diagnosis.h"
#include "engine/runtime/runtime.h"

#include <vector>

namespace flowstep {

/// Who waits for whom, outwards from one thread.
class WaitGraph {
public:
    /// A thread that waits, or one of its blocked ops.
    struct Stop {
        const LogicalThread* thread = nullptr;
        const Wait* wait = nullptr;
        int cameFrom = noId;
        bool isRoot = true;    ///< It leads to no stop that was not found before it.
        std::vector<int> ring; ///< The stops behind which, by the graph's edges, its help waits.
    };

    WaitGraph(Runtime& runtime, ThreadId first);

    /// Nearest first. Empty if the first thread does not wait.
    const std::vector<Stop>& stops() const { return m_stops; }
    /// From the first thread to that stop.
    std::vector<int> pathTo(int stop) const;
    /// Stops that each wait behind the next, and the last behind the first; or none.
    std::vector<int> findRing() const;

private:
    void expand(int index);
    void followQueue(int index);
    void reach(const LogicalThread& thread, int from);
    int reach(const LogicalThread& thread, const Wait* wait, int from);

    Runtime& m_runtime;
    std::vector<Stop> m_stops;
    std::map<std::pair<ThreadId, const Wait*>, int> m_places;
};

/// In words, with the lines that matter. `wait` may be null.
WaitLink describeWait(Runtime& runtime, const LogicalThread& thread, const Wait* wait);
/// For every thread that waits, a closer aside.
std::vector<WaitLink> describeAllWaits(Runtime& runtime);

} // namespace flowstep

#pragma once

#include "engine/protocol/diagnosis.h"
#include "engine/runtime/runtime.h"

#include <vector>

namespace flowstep {

/// The graph of which thread waits for which, searched breadth first from one thread.
class WaitGraph {
public:
    /// A thread that waits, or one of its blocked ops.
    struct Vertex {
        const LogicalThread* thread = nullptr;
        const Wait* wait = nullptr;
        int cameFrom = noId;
        bool isRoot = true; ///< The search found no new vertex from this one.
        /// The blocked ops that must finish before an op can run that would end this wait.
        std::vector<int> ring;
    };

    WaitGraph(Runtime& runtime, ThreadId first);

    /// Nearest first. Empty if the first thread does not wait.
    const std::vector<Vertex>& vertices() const { return m_vertices; }
    /// From the first thread to that vertex.
    std::vector<int> pathTo(int vertex) const;
    /// Vertices that each wait behind the next, and the last behind the first; or none.
    std::vector<int> findRing() const;

private:
    void expand(int index);
    void followQueue(int index);
    void reach(const LogicalThread& thread, int from);
    int reach(const LogicalThread& thread, const Wait* wait, int from);

    Runtime& m_runtime;
    std::vector<Vertex> m_vertices;
    std::map<std::pair<ThreadId, const Wait*>, int> m_places;
};

/// Describes a wait in a sentence, with its source lines. `wait` may be null.
WaitLink describeWait(Runtime& runtime, const LogicalThread& thread, const Wait* wait);
/// Describes every thread that waits, except those that only close a queue on a stop request.
std::vector<WaitLink> describeAllWaits(Runtime& runtime);

} // namespace flowstep

#pragma once

#include "engine/graph/extensions.h"
#include "engine/graph/node.h"
#include "engine/protocol/ids.h"

#include <vector>

namespace flowstep {

/// What a run is asked for, without the fed values.
struct RunSignature {
    Outputs feeds;
    Outputs fetches;
    Nodes targets;
};

/// The part of a graph that a run needs, laid out for the executor.
struct Plan {
    static constexpr int control = -1;
    static constexpr int fetch = -1;

    struct Edge {
        int output = control;
        int target = fetch; ///< An index into `ops`.
        int slot = 0;       ///< Among the values of the target's frame, or among the fetches.
    };

    struct Op {
        const Node* node = nullptr;
        OpRole role = OpRole::Compute;
        int frame = 0;
        int counter = 0;   ///< Its place among the counters of its frame.
        int firstSlot = 0; ///< Of its inputs, among the values of its frame.
        int inputCount = 0;
        int enteredFrame = 0;     ///< For an Enter.
        bool isInvariant = false; ///< For an Enter whose value every iteration gets.
        std::vector<Edge> edges;
    };

    /// What an op still waits for in one iteration.
    struct Counter {
        int missing = 0;   ///< Inputs; for a Merge its control inputs, and one live input.
        int liveHopes = 0; ///< For a Merge: data inputs that may yet be live.
        bool isDead = false;
    };

    /// A loop, or the run itself.
    struct Frame {
        int parent = noId;
        int slotCount = 0;
        int enterCount = 0;
        int parallelIterations = 1;
        std::vector<Counter> counters;
        std::vector<int> exits;
    };

    /// Fails with InvalidArgument on edges that cross the border of a loop.
    Plan(PlanId id, RunSignature signature);

    /// A node's index in `ops`, or `noId`.
    int indexOf(const Node& node) const;
    bool has(const Node& node) const { return indexOf(node) != noId; }

    PlanId id;
    RunSignature signature;
    std::vector<Op> ops; ///< In the order in which they were built.
    std::vector<Frame> frames;
    std::vector<std::vector<Edge>> feedEdges;
    std::vector<int> sources; ///< The ops that wait for nothing.
    int maxOutputs = 0;
    /// What observers have worked out about the plan.
    mutable Extensions extensions;
};

} // namespace flowstep

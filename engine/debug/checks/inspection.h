#pragma once

#include "engine/debug/training/iteration.h"

namespace flowstep::checks {

/// A tensor that is searched for a NaN or an infinity in each run of a plan.
struct Sentinel {
    enum class Kind : std::uint8_t {
        Loss,
        Gradient,
        Fetch,
        HandOver, ///< It goes into a queue, or is the result of a dataset's function.
    };

    Kind kind = Kind::Fetch;
    Output tensor;
    const Node* receiver = nullptr; ///< The variable of a gradient, or the queue.
    bool allowsInfinity = false;
    bool isMuted = false;
};

struct NonFiniteSighting {
    const RunView& view;
    Sentinel& sentinel;
    const Tensor& value;
    const Iteration* iteration; ///< Null unless the run trains.
};

struct FailedOp {
    const RunView& view;
    const Node& op;
    std::span<Value> inputs;
    const Error& error;
};

/// What is worked out once for a plan, and lies in its extensions.
struct PlanStudy {
    PlanStudy(const Plan& plan, bool isWithinOp, bool isThorough);

    BackwardPasses backward;
    std::shared_ptr<const TrainingPlan> training;
    Training* record = nullptr;             ///< What the runs of a plan that trains add to.
    std::vector<std::uint8_t> duties;       ///< For each op.
    std::multimap<int, Sentinel> sentinels; ///< By op.
    Sentinel restOfLoss;                    ///< For a loss that is not part of the plan.
};

/// Follows one run: keeps its trail, looks at its sentinels, and measures it if it trains.
class Inspection final : public RunProbe {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void nonFiniteSeen(const NonFiniteSighting& sighting) = 0;
        virtual void opFailed(const FailedOp& failure) = 0;
        virtual void firstRead(const RunView& view, const Node& op, const std::string& path,
                               bool hasRecord) = 0;
        /// The variables still have the values that the iteration began with.
        virtual void updatesBegin(const RunView& view, const Iteration& iteration) = 0;
        /// `iteration` is null unless the run trains.
        virtual void runSucceeded(const RunView& view, std::span<const Tensor> results,
                                  const Iteration* iteration) = 0;
    };

    Inspection(const Run& run, std::span<const Tensor> feeds, PlanStudy& study, bool isThorough,
               Listener& listener);

private:
    void opFires(int op) override;
    void opDone(int op, std::span<const Value> outputs) override;
    void opFails(int op, std::span<Value> inputs, const Error& error) override;
    void firstRead(int op, const std::string& path, bool hasRecord) override;
    void runSucceeds(std::span<const Tensor> results) override;

    const Node& nodeOf(int op) const { return *m_view.run.plan().ops[op].node; }
    void search(Sentinel& sentinel, const Tensor& value);

    PlanStudy& m_study;
    Listener& m_listener;
    RunView m_view;
    std::optional<Iteration> m_iteration;
};

} // namespace flowstep::checks

#pragma once

#include "engine/protocol/event.h"
#include "engine/recording/hidden_paths.h"
#include "engine/recording/password_mask.h"
#include "engine/runtime/value_observer.h"
#include "engine/values/value_writer.h"

#include <chrono>

namespace flowstep {

/// Decides what the value store must hold of a run. It stands between the runtime and the sink of
/// its events, and passes those on.
///
/// A value that an op computes from its inputs alone gets a recipe, and any other is stored. The
/// run falls into stretches, each of which takes a fraction of a second to compute. When a recipe
/// needs a value that an earlier stretch has computed, such as a variable's, that is stored too. So
/// no question costs more than one stretch.
class ValueKeeper final : public ValueObserver, public EventSink {
public:
    struct Options {
        /// Whether paths are kept too as they are, in blocks that are never saved.
        bool keepsPrivate = false;
        std::chrono::nanoseconds stretchWork = std::chrono::milliseconds(200);
    };

    ValueKeeper(ValueWriter& writer, EventSink& sink, Options options)
        : m_writer(writer), m_sink(sink), m_options(options) {}

    void record(const Event& event) override;
    /// For a step whose end does not come by here.
    void countStep() { ++m_step; }
    /// Records what has been dropped since the last step, if anything has.
    void reportThinning();

    void nodeAdded(const Node& node) override;
    void opFires(const Node& node, std::span<const Value> inputs, std::span<const Value> outputs,
                 Session& session, RunId run) override;
    void itemsTaken(std::span<const QueueItem> items) override;
    void opDone() override;
    void identify(const Tensor& tensor) override;
    ValueId identifyForGood(const Tensor& tensor, bool isRepeated) override;

    /// No password reaches the store.
    PasswordMask passwords;

private:
    using Clock = std::chrono::steady_clock;

    /// The op whose kernel runs, if its results may get a recipe.
    struct Firing {
        const Node* node = nullptr;
        RunId run = noId;
        std::span<const Value> inputs;
        bool hasNotedInputs = false;
        std::optional<Clock::time_point> start; ///< Only an op with a large input is timed.
    };

    bool mayRecompute(const Node& node) const;
    bool noteInputs();
    bool isAvailable(const Tensor& tensor) const;
    bool identifyAsBatch(const Tensor& tensor);
    void addResult(const Tensor& tensor, int place, Recipe& recipe);
    std::optional<int> placeAmongResults(const Tensor& tensor) const;
    void beginStretchIfDue();
    void storeVariables();
    void store(const Tensor& tensor, Retention retention, bool isRepeated = false);
    std::optional<std::string> withoutSecrets(std::string_view text);
    Tensor withoutSecrets(const Tensor& tensor);

    ValueWriter& m_writer;
    EventSink& m_sink;
    Options m_options;
    PathHider m_paths;
    std::vector<std::vector<bool>> m_isRecomputable; ///< By graph and node.
    std::vector<Session*> m_sessions;                ///< By id; those that have fired an op.
    std::int64_t m_step = 0;
    ValueId m_lastId = 0;

    Firing m_firing;
    std::span<const Value> m_outputs;
    std::vector<QueueItem> m_batch;
    Recipe m_recipe;

    int m_stretch = 1;
    int m_generationStart = 1; ///< Its first stretch.
    std::int64_t m_recipeCount = 0;
    Clock::duration m_work{};
    std::map<RunId, Clock::duration> m_workOfOpenRuns;
    Clock::duration m_storingTime{}; ///< For values of earlier stretches.
};

} // namespace flowstep

#pragma once

#include "engine/protocol/event.h"

#include <absl/functional/function_ref.h>

#include <array>
#include <string_view>

namespace flowstep {

/// Most steps end alike: an op gives a few numbers, some others become ready, and the thread, run
/// and line are those of the step before. A saved recording has one short record for those events,
/// which is written without making them. docs/recordings.md has its layout.
class BriefStep {
public:
    /// Among those of the events.
    static constexpr int tag = 58;

    using EventUser = absl::FunctionRef<void(const Event&)>;

    /// Whether it has been begun, and neither ended nor spelt out.
    bool isOpen() const { return m_next != nullptr; }

    void begin(NodeId node, int iteration, bool isDead);
    // These give false for what it has no room for.
    /// Takes an output with no value too.
    bool addOutput(const Tensor& output);
    bool addReady(NodeId node, int iteration);

    /// Gives the record, or nothing if none is open or the step is not that like the one before it.
    std::string_view end(const event::StepEnded& step, const event::StepEnded& before);
    /// Closes it, and gives the events that it has so far.
    void spellOut(RunId run, EventUser use);
    void drop() { m_next = nullptr; }

    /// Gives the events for which the fields of a record stand. Fails if those are malformed.
    static void expand(std::string_view fields, const event::StepEnded& before, EventUser use);

private:
    /// So that its length takes one byte.
    static constexpr std::size_t mostFieldBytes = 127;
    static constexpr std::size_t headBytes = 2;

    std::size_t room() const { return mostFieldBytes - (m_next - &m_bytes[headBytes]); }

    std::array<char8_t, headBytes + mostFieldBytes> m_bytes{tag};
    char8_t* m_next = nullptr;
    NodeId m_node = noId;
    int m_iteration = noId;
};

/// Takes brief steps, among the events that it takes otherwise.
class BriefStepSink {
public:
    virtual ~BriefStepSink() = default;
    virtual void recordBrief(std::string_view record) = 0;
};

} // namespace flowstep

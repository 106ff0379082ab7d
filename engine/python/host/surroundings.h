#pragma once

#include "engine/runtime/outside_world.h"

#include <map>

namespace flowstep::python {

struct Host;

/// Tells the engine of a Python program's signals, child processes and pools.
class Surroundings final : public OutsideWorld {
public:
    explicit Surroundings(Host& host);

    void deliverSignals() override;
    void handleSignals() override;
    Microseconds skip(Microseconds duration) override;
    bool isPolling(const LogicalThread& thread) const override;
    Survey survey(const LogicalThread& waiter) override;

private:
    void surveyThreads(const std::vector<int>& ofIdlePools, Survey& survey);

    Host& m_host;
    /// The processor time of each thread that was outside Flowstep at the last survey.
    std::map<ThreadId, std::int64_t> m_lastWork;
};

} // namespace flowstep::python

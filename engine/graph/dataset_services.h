// What a session does for the stages of its datasets.
#pragma once

#include "engine/graph/session_services.h"

#include <deque>
#include <exception>

namespace flowstep {

/// How the buffer of a dataset op is shown, if it has one. The capacity is -1 unless it is a
/// constant.
std::optional<QueueLayout> stageLayoutOf(const Node& node);

struct StageItem {
    QueueItem components;
    std::exception_ptr error; ///< In place of an element that has failed.
    std::int64_t id = 0;
    std::int64_t putAt = 0;
};

/// Tells a recording what one pass over a stage holds.
class StageReporter {
public:
    virtual ~StageReporter() = default;

    virtual std::int64_t openStep() const = 0;
    /// `dropped` have left the front since the last report.
    virtual void report(const std::deque<StageItem>& items, std::int64_t dropped, int thread) = 0;
};

/// A logical thread that works for a dataset. To destroy it ends the thread, and cancels its run.
class DataThread {
public:
    virtual ~DataThread() = default;

    virtual int id() const = 0;
    /// It does no more work until it is woken.
    virtual void rest() = 0;
    virtual void wake() = 0;
    /// Its next steps are the function's ops. Then it works on.
    virtual void begin(const FunctionCall& call) = 0;
    /// Whether it is in a function whose ops a recording leaves out.
    virtual bool isUnrecorded() const = 0;
    /// Throws the function's error, if it has failed.
    virtual std::vector<Tensor> takeResults() = 0;
};

class DatasetServices {
public:
    virtual ~DatasetServices() = default;

    /// `work` is called at each of the thread's turns, unless it rests or is in a function.
    virtual std::unique_ptr<DataThread> startThread(std::function<void()> work) = 0;
    /// Null unless the run is recorded.
    virtual std::unique_ptr<StageReporter> reporterFor(const Node& stage, QueueLayout layout) = 0;
    /// Whether schedules are being searched, so that each further thread is costly.
    virtual bool isDirected() const = 0;
};

} // namespace flowstep

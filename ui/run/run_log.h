#pragma once

#include "engine/sketch/hand_run.h"
#include "ui/source/live_run.h"

namespace flowstep {

/// Notes the orders that the user gives to a graph, and how each ends, for export as a program.
class RunLog final : public QObject {
    Q_OBJECT

public:
    /// It becomes a child of the run, which must not have started.
    explicit RunLog(LiveRun& run);

    /// In the order in which they ended, so that one after another they do not block.
    sketch::HandRuns runs() const;

signals:
    void grown();

private:
    struct Entry {
        sketch::HandRun run;
        ThreadId thread = noId;
        int endedAs = 0;
    };

    void note(const Event& event);
    void noteOrder(const Order& order);

    const LiveRun& m_run;
    std::vector<Entry> m_entries;
    bool m_awaitsRun = false;
    std::map<RunId, std::size_t> m_running;
    int m_ends = 0;
};

} // namespace flowstep

#include "ui/run/run_log.h"

#include <algorithm>

namespace flowstep {

RunLog::RunLog(LiveRun& run) : QObject(&run), m_run(run) {
    connect(&run, &LiveRun::recorded, this, &RunLog::note);
}

sketch::HandRuns RunLog::runs() const {
    std::vector<Entry> entries = m_entries;
    std::ranges::stable_sort(entries, {}, &Entry::endedAs);
    sketch::HandRuns all{.seed = m_run.launch().seed};
    for (Entry& entry : entries)
        all.runs.push_back(std::move(entry.run));
    return all;
}

void RunLog::note(const Event& event) {
    if (!m_run.isGraphFile())
        return;
    if (const auto* chosen = std::get_if<event::Chosen>(&event))
        return noteOrder(chosen->order);
    if (const auto* remark = std::get_if<event::Remarked>(&event);
        remark && remark->isRefusal && !m_entries.empty()) {
        if (m_entries.back().thread == noId)
            m_entries.pop_back();
        m_awaitsRun = false;
    } else if (const auto* began = std::get_if<event::RunBegan>(&event); began && m_awaitsRun) {
        if (m_run.recording().structure().threads.at(began->thread).kind ==
            event::ThreadKind::Runner)
            return;
        m_awaitsRun = false;
        m_running[began->run] = m_entries.size() - 1;
        m_entries.back().thread = began->thread;
        m_entries.back().run.error = exceptionName(ErrorCode::DeadlineExceeded);
        m_entries.back().endedAs = std::numeric_limits<int>::max();
    } else if (const auto* ended = std::get_if<event::RunEnded>(&event);
               ended && m_running.contains(ended->run)) {
        Entry& entry = m_entries[m_running.extract(ended->run).mapped()];
        entry.run.error = ended->failure ? exceptionName(ended->failure->code) : "";
        entry.endedAs = ++m_ends;
    } else {
        return;
    }
    emit grown();
}

void RunLog::noteOrder(const Order& order) {
    if (order.kind == OrderKind::Cancel) // A program has to wait for its timeout instead.
        std::erase_if(m_running, [&](const auto& running) {
            Entry& entry = m_entries[running.second];
            entry.endedAs = entry.thread == order.thread ? ++m_ends : entry.endedAs;
            return entry.thread == order.thread;
        });
    if (order.kind >= OrderKind::Cancel)
        return;
    const auto nameOf = [&](NodeId node) {
        return m_run.recording().structure().graphs.at(order.graph).nodes.at(node)[0].value.name;
    };
    const auto tensorName = [&](Port port) {
        return fmt::format("{}:{}", nameOf(port.node), port.index);
    };
    sketch::HandRun run{.kind = order.kind, .values = order.values};
    for (const Port fetch : order.fetches)
        run.subjects.push_back(tensorName(fetch));
    for (const NodeId target : order.targets)
        run.subjects.push_back(nameOf(target));
    for (const FeedOrder& feed : order.feeds) {
        run.fed.push_back(tensorName(feed.port));
        run.values.push_back(feed.value);
    }
    if (order.node != noId || !order.path.empty())
        run.subjects = {order.node != noId ? nameOf(order.node) : order.path};
    m_entries.push_back({run, noId, ++m_ends});
    m_awaitsRun = order.kind == OrderKind::Run || order.kind == OrderKind::Initialize;
    emit grown();
}

} // namespace flowstep

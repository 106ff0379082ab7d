#include "engine/runtime/session_datasets.h"

#include "engine/runtime/runtime.h"

namespace flowstep {
namespace {

/// To record all of a large buffer would slow every step, and each step back.
constexpr std::int64_t largestStageToldWhole = 128;
constexpr std::int64_t slotsToldOfLargeStage = 12;

class LentThread final : public DataThread {
public:
    LentThread(Session& session, std::function<void()> work)
        : m_session(session), m_scheduler(session.runtime().scheduler()),
          m_spares(session.runtime().spareDataThreads()), m_thread(takeThread()) {
        m_thread.script = [&runtime = session.runtime(), &thread = m_thread,
                           work = std::move(work)] {
            work();
            // Otherwise what it has done is part of the step of the function's first op.
            if ((thread.activity != Activity::InRun || thread.isUnrecorded) &&
                runtime.journal().hasNews())
                runtime.journal().endStep(
                    {.thread = thread.id(), .clock = runtime.scheduler().clock().now()});
        };
    }
    LentThread(const LentThread&) = delete;
    LentThread& operator=(const LentThread&) = delete;

    ~LentThread() override {
        const auto spares = m_spares.lock();
        if (spares == nullptr) // The runtime is being destroyed.
            return;
        if (m_thread.activity == Activity::InRun)
            m_thread.run->abort(
                {Error(ErrorCode::Cancelled, "The pass over the dataset is over."), nullptr});
        m_scheduler.setActivity(m_thread, Activity::Ended);
        spares->push_back(&m_thread);
    }

    int id() const override { return m_thread.id(); }
    void rest() override { m_scheduler.setActivity(m_thread, Activity::Idle); }
    void wake() override {
        if (m_thread.activity == Activity::Idle)
            m_scheduler.setActivity(m_thread, Activity::Ready);
    }
    void begin(const FunctionCall& call) override {
        if (m_session.isClosed())
            fail(ErrorCode::Cancelled, "The session of this dataset was closed.");
        m_thread.isUnrecorded = m_session.runtime().callSampler().leavesOut(call);
        m_session.beginFunction(call, &m_thread);
    }
    bool isUnrecorded() const override { return m_thread.isUnrecorded; }
    std::vector<Tensor> takeResults() override { return m_thread.run->takeResults(); }

private:
    LogicalThread& takeThread() {
        std::vector<LogicalThread*>& spares = *m_spares.lock();
        if (spares.empty())
            return m_scheduler.startThread(
                {.name = "tf.data", .label = "data-", .kind = ThreadKind::Data, .isDaemon = true});
        LogicalThread& thread = *spares.back();
        spares.pop_back();
        m_scheduler.setActivity(thread, Activity::Ready);
        return thread;
    }

    Session& m_session;
    Scheduler& m_scheduler;
    std::weak_ptr<std::vector<LogicalThread*>> m_spares;
    LogicalThread& m_thread;
};

class RecordedStage final : public StageReporter {
public:
    RecordedStage(Journal& journal, QueueId id, std::int64_t capacity,
                  std::shared_ptr<std::vector<QueueId>> spareIds)
        : m_journal(journal), m_id(id), m_spareIds(std::move(spareIds)),
          m_mostTold(capacity <= largestStageToldWhole ? capacity : slotsToldOfLargeStage) {}
    RecordedStage(const RecordedStage&) = delete;
    RecordedStage& operator=(const RecordedStage&) = delete;
    ~RecordedStage() override { m_spareIds->push_back(m_id); }

    std::int64_t openStep() const override { return m_journal.openStep(); }

    void report(const std::deque<StageItem>& items, std::int64_t dropped, int thread) override {
        event::StageChanged change{m_id, thread, std::ssize(items),
                                   std::min(dropped, std::ssize(m_told))};
        m_told.erase(m_told.begin(), m_told.begin() + change.dropped);
        m_told.resize(std::min(change.size, m_mostTold), noId);
        for (std::int64_t slot = 0; slot < std::ssize(m_told); ++slot)
            if (const StageItem& item = items[slot];
                std::exchange(m_told[slot], item.id) != item.id)
                change.changed.push_back(
                    {slot, item.id, m_journal.summarize(item.components), item.putAt});
        if (std::exchange(m_size, change.size) != change.size || !change.changed.empty())
            m_journal.record(std::move(change));
    }

private:
    Journal& m_journal;
    QueueId m_id;
    std::shared_ptr<std::vector<QueueId>> m_spareIds;
    std::int64_t m_mostTold;
    std::vector<ItemId> m_told;
    std::int64_t m_size = 0;
};

} // namespace

std::unique_ptr<DataThread> SessionDatasets::startThread(std::function<void()> work) {
    return std::make_unique<LentThread>(m_session, std::move(work));
}

std::unique_ptr<StageReporter> SessionDatasets::reporterFor(const Node& stage, QueueLayout layout) {
    Journal& journal = m_session.runtime().journal();
    if (!journal.isOn())
        return nullptr;
    auto& spares = m_spareIds[stage.id];
    if (spares == nullptr)
        spares = std::make_shared<std::vector<QueueId>>();
    if (spares->empty())
        spares->push_back(m_session.runtime().newQueueId());
    const QueueId id = spares->back();
    spares->pop_back();
    journal.record(event::QueueOpened{id, m_session.id(), stage.id, layout});
    return std::make_unique<RecordedStage>(journal, id, layout.capacity, spares);
}

bool SessionDatasets::isDirected() const {
    return m_session.runtime().scheduler().director != nullptr;
}

} // namespace flowstep

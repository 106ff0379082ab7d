#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

bool readsFiles(const Node& op) {
    return op.type().starts_with("ReaderRead") || op.type() == "IteratorGetNext";
}

/// Finds an input whose files all have no record. With a limit on the epochs it ends at once, and
/// without one its reader opens them again for ever.
class EmptyInputFileCheck final : public Check {
public:
    explicit EmptyInputFileCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings firstRead(const RunView& view, const Node& op, const std::string& path,
                       bool hasRecord) override {
        // By then a reader has been through its list of files many times.
        constexpr int futileRounds = 100;
        const Session& session = view.run.session();
        Reading& reading = m_readings[{session.id(), op.id}];
        reading.hasRecord |= hasRecord;
        if (reading.path.empty())
            reading.path = path;
        if (reading.hasRecord || path != reading.path || ++reading.rounds % futileRounds != 0)
            return {};
        for (const LogicalThread& thread : m_facts.runtime.scheduler().threads()) {
            if (thread.kind != ThreadKind::Program || thread.activity != Activity::InRun ||
                &thread.run->session() != &session)
                continue;
            for (const Plan::Op& waiting : thread.run->plan().ops)
                if (std::optional<Finding> finding = findBefore(*waiting.node, session)) {
                    finding->evidence = {makeMessage("input.endless")};
                    return {*finding};
                }
        }
        return {};
    }

    Findings opFailed(const FailedOp& failure) override {
        const LogicalThread* thread = failure.view.run.thread();
        if (failure.error.code() != ErrorCode::OutOfRange || thread == nullptr ||
            thread->kind != ThreadKind::Program)
            return {};
        const std::optional<Finding> finding = findBefore(failure.op, failure.view.run.session());
        if (!finding)
            return {};
        m_explanations.add(&failure.op, failure.error.what(), *finding);
        return {*finding};
    }

    std::optional<Finding> explain(const UncaughtFailure& failure) const override {
        return m_explanations.find(failure);
    }

private:
    struct Reading {
        std::string path; ///< The first.
        int rounds = 0;
        bool hasRecord = false;
    };

    /// A finding, if the op takes input and no reader before it has found a record.
    std::optional<Finding> findBefore(const Node& op, const Session& session) const {
        if (op.role() != OpRole::Dequeue && !readsFiles(op))
            return std::nullopt;
        std::optional<Finding> finding;
        for (const Node* reader : suppliersOf(op)) {
            if (!readsFiles(*reader))
                continue;
            const auto reading = m_readings.find({session.id(), reader->id});
            if (reading == m_readings.end() || reading->second.hasRecord)
                return std::nullopt;
            finding = {.code = "empty_input_file",
                       .why = makeMessage("check.empty_input_file", reading->second.path,
                                          m_facts.names.placed(op)),
                       .fix = makeMessage("fix.empty_input_file"),
                       .nodes = {refOf(*reader), refOf(op)},
                       .line = reader->line,
                       .step = m_facts.runtime.journal().openStep()};
        }
        return finding;
    }

    const ProgramFacts& m_facts;
    std::map<std::pair<SessionId, NodeId>, Reading> m_readings;
    HeldExplanations m_explanations;
};

} // namespace

std::unique_ptr<Check> emptyInputFileCheck(const ProgramFacts& facts) {
    return std::make_unique<EmptyInputFileCheck>(facts);
}

} // namespace flowstep::checks

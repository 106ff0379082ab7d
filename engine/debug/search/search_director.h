#pragma once

#include "engine/debug/search/call_accesses.h"
#include "engine/debug/search/footprints.h"
#include "engine/protocol/schedule.h"
#include "engine/runtime/director.h"
#include "engine/runtime/runtime.h"

namespace flowstep::search {

/// Schedules a program one move at a time, and records which state each move touched. Ops without
/// side effects fire as soon as they are ready, so they do not count as choices.
class SearchDirector final : public Director {
public:
    /// The moves after these are made, but not kept.
    static constexpr int mostMoves = 200'000;

    /// Directs the runtime from the start of its main thread.
    explicit SearchDirector(Runtime& runtime);
    ~SearchDirector() override;
    SearchDirector(const SearchDirector&) = delete;
    SearchDirector& operator=(const SearchDirector&) = delete;

    void follow(Schedule schedule) { m_schedule = std::move(schedule); }
    /// Hands the rest of the program back to the fair policy.
    void stopDirecting();
    /// Call this when the program ends. All moves that are still possible then count as cut off.
    void finish();

    Runtime& runtime() const { return m_runtime; }
    const std::vector<Move>& moves() const { return m_moves; }
    const Footprints& footprints() const { return m_footprints; }
    /// Moves that another has made impossible, with the place of that other.
    const std::vector<Race>& cutOff() const { return m_cutOff; }
    const Schedule& detoursTaken() const { return m_taken; }
    std::int64_t choiceCount() const { return m_choiceCount; }
    /// Whether it has kept every move, and fired no timer while somebody could move.
    bool isExact() const { return m_isExact; }
    const std::set<Doubt>& doubts() const { return m_doubts; }

    // These tell it what the Python code of the thread that has the turn does. Without them, each
    // stretch of that code may touch anything.
    void reachStatement(const void* frame, SourceLine statement);
    void leaveCall(const void* frame);
    void trustOutermostCall();
    /// What `lasts` may be touched again until the statement is over.
    void noteAccess(Access access, bool lasts = true);

    LogicalThread* choose() override;
    bool interruptsAtLine() override;
    void noteOp(Session& session, const Node& node, std::span<const Value> inputs) override;
    void noteDoubt(Doubt doubt) override { m_doubts.insert(doubt); }
    void noteLock(const Lock& lock, LockUse use) override;
    int lastMoveOf(const LogicalThread& thread) const override;
    bool follows(int move) override;

    /// If set, it picks each move in place of the schedule: it gets their ids, and gives a place.
    std::function<int(const std::vector<int>&)> pick;

private:
    using Causes = std::vector<int>;
    enum class Kind : std::uint8_t { Stretch, Op, Results };

    struct Option {
        Kind kind = Kind::Stretch;
        LogicalThread* thread = nullptr;
        std::shared_ptr<Run> run;
        Dataflow::Task task;
        Move move;
    };

    /// What is known of one thread.
    struct Track {
        int lastMove = noId;
        int followedMove = noId; ///< Another thread's, which its next stretch comes after.
        CallAccesses calls;
        bool awaitsMove = false; ///< Its stretch, or the taking of its results, is an option.
        RunId run = noId;
        Causes movesOfRun; ///< From the one that began it.
        /// For the ops that are not ready yet, by iteration and op.
        std::map<std::pair<std::uint32_t, int>, Causes> causes;
    };

    Track& callersTrack();
    void settle();
    void passCausesOn(const Option& fired, const Causes& causes);
    void dropImpossible();
    void collect(LogicalThread& thread, const Causes& causes);
    void offer(Option option);
    void letTimePass();
    bool endTimersEarly();
    int pickOption();
    LogicalThread* begin(Option option, bool isPure);
    Footprint& footprint() { return m_moves.back().footprint; }

    Runtime& m_runtime;
    Schedule m_schedule;
    Schedule m_taken;
    std::int64_t m_choiceCount = 0;
    Footprints m_footprints;
    std::vector<Track> m_tracks;
    std::vector<Option> m_options;
    std::deque<Option> m_pureOps;
    std::optional<Option> m_current; ///< What was chosen last, until its effects are settled.
    bool m_isCurrentPure = false;
    Footprint m_ifCurrentFails;
    std::vector<const Session*> m_openSessions;
    std::vector<Move> m_moves;
    std::vector<Race> m_cutOff;
    int m_moveCount = 0;
    int m_idCount = 0;
    int m_idleAt = 0; ///< The number of moves when nobody could last move.
    ThreadId m_turn = mainThreadId;
    int m_streak = 0;
    int m_lines = 0;
    bool m_isExact = true;
    std::set<Doubt> m_doubts;
};

} // namespace flowstep::search

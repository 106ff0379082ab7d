#pragma once

#include "ui/source/incremental_task.h"
#include "ui/source/run_source.h"

#include <deque>

namespace flowstep {

/// The step that the panes show. It moves over recorded steps by itself, and asks its source only
/// for new ones. At the last step it follows the source, at most once a frame.
class Cursor final : public QObject {
    Q_OBJECT

public:
    /// The source must outlive the cursor, or last until the next `attach`.
    explicit Cursor(RunSource& source);
    /// Starts afresh before the first step of another source.
    void attach(RunSource& source);

    const Moment& moment() const { return m_moment; }
    StepNumber step() const { return m_moment.state().step; }
    /// The breakpoint that has brought the cursor to this step, if any.
    const Breakpoint* hit() const;
    /// The move that is under way or has led here. Null after any other change of step.
    const Move* move() const { return m_move ? &*m_move : nullptr; }
    /// Whether that move has gone by plain Python only, which makes no step.
    bool hasKeptStep() const { return m_move && m_movedFrom == step(); }
    bool isAtEnd() const { return m_isAtEnd; }
    bool isAnimating() const { return m_animation.isActive(); }
    /// Whether it is looking through recorded steps for a breakpoint's hit.
    bool isSearching() const { return m_search.isBusy(); }
    /// Whether the engine stands at the cursor.
    bool isLive() const;
    /// Whether the user may give an order here. Unless it is live, that takes a replay.
    bool canOrder() const;
    bool canGoOn() const;
    bool canGoBack() const { return step() > m_source->recording().firstStep(); }

    /// While the source is on a short move, a few more wait their turn. During a Continue, any
    /// shorter move pauses it.
    void go(const Move& move);
    void goBack(const Move& move);
    /// Stays, as if that move had led here.
    void arriveBy(const Move& move);
    /// Continues from the last step as far as the move goes. Its breakpoints count as no `hit`.
    void runOnTo(const Move& move);
    /// To the nearest step before or after `from` that hits the goal. If the recording has none,
    /// the program runs on to the next, or else the cursor stays.
    void goToHit(const Breakpoint& goal, StepNumber from, bool goesBack);
    /// Clamps to the steps that are kept.
    void seek(StepNumber step);
    void pause();
    /// Repeats the move at the animation's interval, until something else is asked.
    void animate(const Move& move);
    void setAnimationInterval(int milliseconds) { m_animation.setInterval(milliseconds); }

    bool stopsAtErrors = false;

signals:
    /// Something that the cursor or its source tells has changed.
    void changed();

private:
    bool isSourceMoving() const { return m_source->status() == RunSource::Status::Moving; }
    void advance(const Move& move);
    void advanceSource(Move move);
    void show(StepNumber step);
    /// Goes to the first hit on the way to `last`, and calls `otherwise` if nothing is hit.
    void search(const Move& move, StepNumber last, const std::function<void()>& otherwise);
    void findHit(const std::vector<Breakpoint>& wanted, StepNumber from, StepNumber last,
                 const std::function<void(Recording::Sighting)>& done);
    void catchUp();
    void followRest(const std::optional<Breakpoint>& hit);

    RunSource* m_source;
    Moment m_moment;
    bool m_isAtEnd = true;
    std::optional<std::pair<StepNumber, Breakpoint>> m_hit;
    std::optional<Move> m_move;
    StepNumber m_movedFrom = 0;
    bool m_hasQuietGoals = false;
    std::deque<Move> m_typedAhead;
    Move m_animated;
    IncrementalTask m_search;
    QTimer m_frame{this};
    QTimer m_animation;
};

} // namespace flowstep

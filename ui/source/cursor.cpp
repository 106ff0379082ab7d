#include "ui/source/cursor.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr int frameMilliseconds = 33;
/// To draw a run that goes by too quickly to follow takes a core from its kernels.
constexpr int freeFrameMilliseconds = 80;
constexpr std::size_t mostTypedAhead = 3;

} // namespace

Cursor::Cursor(RunSource& source) : m_source(&source), m_moment(source.recording().momentAt(0)) {
    m_frame.setSingleShot(true);
    connect(&m_frame, &QTimer::timeout, this, &Cursor::catchUp);
    connect(&m_animation, &QTimer::timeout, this, [this] {
        if (!canGoOn())
            pause();
        else if (!isSourceMoving())
            advance(m_animated);
    });
    attach(source);
}

void Cursor::attach(RunSource& source) {
    m_source->disconnect(this);
    m_source = &source;
    m_moment = source.recording().momentAt(0);
    // A saved recording opens at its start.
    m_isAtEnd = source.status() != RunSource::Status::Recorded;
    m_hit.reset();
    m_move.reset();
    m_typedAhead.clear();
    m_search.cancel();
    m_frame.stop();
    m_animation.stop();

    connect(&source, &RunSource::startedMoving, this, [this] {
        m_hit.reset();
        m_move.reset();
        m_hasQuietGoals = false;
        // A quick answer is drawn once, with no flicker of the controls before it.
        m_frame.start(frameMilliseconds);
    });
    connect(&source, &RunSource::progressed, this, [this] {
        if (!m_frame.isActive())
            m_frame.start(m_source->isRunningFree() ? freeFrameMilliseconds : frameMilliseconds);
    });
    connect(&source, &RunSource::rested, this, &Cursor::followRest);
    emit changed();
}

const Breakpoint* Cursor::hit() const {
    return m_hit && m_hit->first == step() ? &m_hit->second : nullptr;
}

bool Cursor::isLive() const {
    return m_source->hasWorker() && m_isAtEnd && !isSourceMoving();
}

bool Cursor::canOrder() const {
    return !isSourceMoving() && m_source->status() != RunSource::Status::Recorded &&
           !m_source->isOpening() && (step() > 0 || m_moment.state().isByHand);
}

bool Cursor::canGoOn() const {
    return !m_source->isOpening() && (!m_isAtEnd || m_source->canAdvance());
}

void Cursor::go(const Move& move) {
    m_animation.stop();
    if (isSearching() || m_source->isOpening())
        return;
    if (!isSourceMoving())
        advance(move);
    else if (m_source->isRunningFree() && move.stride != Stride::Continue)
        pause();
    else if (!m_source->isRunningFree() && m_typedAhead.size() < mostTypedAhead)
        m_typedAhead.push_back(move);
}

void Cursor::goBack(const Move& move) {
    pause();
    if (move.stride == Stride::Continue)
        return search(move, 0, [this] { seek(0); });
    const std::optional<StepNumber> found = m_source->recording().findBefore(step(), move);
    // Who looks for a loop or a pass that is not there does not want to lose their place.
    if (!found && move.stride > Stride::Layer)
        return;
    m_move = move;
    m_movedFrom = step();
    show(found.value_or(0));
}

void Cursor::arriveBy(const Move& move) {
    m_move = move;
    m_hit.reset();
    emit changed();
}

void Cursor::runOnTo(const Move& move) {
    m_animation.stop();
    advanceSource(move);
    m_hasQuietGoals = true;
}

void Cursor::goToHit(const Breakpoint& goal, StepNumber from, bool goesBack) {
    if (isSearching() || isSourceMoving() || m_source->isOpening())
        return;
    m_animation.stop();
    findHit({goal}, from, goesBack ? 0 : INT64_MAX, [=, this](Recording::Sighting found) {
        if (found.breakpoint == noId && !goesBack && m_source->canAdvance())
            runOnTo({.stride = Stride::Continue, .breakpoints = {goal}});
        else
            seek(found.breakpoint != noId ? found.step : step());
    });
}

void Cursor::seek(StepNumber step) {
    m_move.reset();
    show(step);
}

void Cursor::show(StepNumber step) {
    const Recording& recording = m_source->recording();
    m_frame.stop();
    // Half a file's graph is not worth laying out, even if the rest will never come.
    if (!m_source->isOpening() && !recording.structure().isOpening())
        m_moment = recording.momentAt(step);
    if (!m_source->isOpening())
        m_isAtEnd = this->step() == recording.lastStep();
    emit changed();
}

void Cursor::pause() {
    m_animation.stop();
    m_typedAhead.clear();
    m_search.cancel();
    m_source->pause();
    emit changed();
}

void Cursor::animate(const Move& move) {
    go(move);
    m_animated = move;
    m_animation.start();
    emit changed();
}

void Cursor::advance(const Move& move) {
    const Recording& recording = m_source->recording();
    const std::optional<StepNumber> found =
        move.stride != Stride::Continue ? recording.findAfter(step(), move) : std::nullopt;
    const auto arrive = [=, this] {
        if (!found && m_source->canAdvance())
            return advanceSource(move);
        m_move = move;
        m_movedFrom = step();
        show(found.value_or(m_source->recording().lastStep()));
    };
    if (move.heedsBreakpoints() && !m_isAtEnd)
        search(move, found.value_or(INT64_MAX), arrive);
    else
        arrive();
}

void Cursor::advanceSource(Move move) {
    move.stopsAtError = stopsAtErrors;
    m_movedFrom = step();
    if (!m_isAtEnd)
        show(m_source->recording().lastStep());
    m_isAtEnd = true;
    m_source->advance(move);
    m_move = std::move(move);
}

void Cursor::search(const Move& move, StepNumber last, const std::function<void()>& otherwise) {
    std::vector<Breakpoint> wanted = move.breakpoints;
    wanted.insert(wanted.end(), m_source->breakpoints().begin(), m_source->breakpoints().end());
    findHit(wanted, step(), last, [=, this](Recording::Sighting found) {
        if (found.breakpoint == noId || (last > 0 && found.step > last))
            return otherwise();
        m_hit.emplace(found.step, wanted[found.breakpoint]);
        seek(found.step);
    });
}

/// It looks backwards if `last` is 0.
void Cursor::findHit(const std::vector<Breakpoint>& wanted, StepNumber from, StepNumber last,
                     const std::function<void(Recording::Sighting)>& done) {
    const auto found = std::make_shared<Recording::Sighting>(Recording::Sighting{from});
    const auto lookFurther = [=, this] {
        const Recording& recording = m_source->recording();
        const bool isAtEdge = last == 0
                                  ? found->step <= std::max<StepNumber>(recording.firstStep(), 1)
                                  : found->step >= std::min(last, recording.lastStep());
        if (isAtEdge || wanted.empty())
            return false;
        *found = recording.findHit(found->step, last == 0, wanted);
        return found->breakpoint == noId;
    };
    m_search.start(lookFurther, [=] { done(*found); });
    if (isSearching())
        emit changed();
}

void Cursor::catchUp() {
    show(m_isAtEnd ? m_source->recording().lastStep() : step());
}

void Cursor::followRest(const std::optional<Breakpoint>& hit) {
    if (hit && (!m_hasQuietGoals || std::ranges::count(m_source->breakpoints(), *hit) > 0))
        m_hit.emplace(m_source->recording().lastStep(), *hit);
    if (hit || !m_source->isAlive())
        m_typedAhead.clear();
    if (!m_source->isAlive())
        m_animation.stop();
    catchUp();
    if (!m_typedAhead.empty()) {
        const Move next = m_typedAhead.front();
        m_typedAhead.pop_front();
        advance(next);
    }
}

} // namespace flowstep

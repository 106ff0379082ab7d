#include "ui/source/cursor.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr int frameMilliseconds = 33;
constexpr std::size_t mostTypedAhead = 3;

} // namespace

Cursor::Cursor(RunSource& source) : m_source(&source), m_moment(source.recording().momentAt(0)) {
    m_frame.setSingleShot(true);
    m_frame.setInterval(frameMilliseconds);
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
    m_typedAhead.clear();
    m_search.cancel();
    m_frame.stop();
    m_animation.stop();

    connect(&source, &RunSource::startedMoving, this, [this] {
        m_hit.reset();
        m_hasQuietGoals = false;
        // A quick answer is drawn once, with no flicker of the controls before it.
        m_frame.start();
    });
    connect(&source, &RunSource::progressed, this, [this] {
        if (!m_frame.isActive())
            m_frame.start();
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
        search(move, true);
    else
        seek(m_source->recording().findBefore(step(), move).value_or(0));
}

void Cursor::runOnTo(const Move& move) {
    m_animation.stop();
    m_isAtEnd = true;
    m_source->advance(move);
    m_hasQuietGoals = true;
}

void Cursor::goToHit(const Breakpoint& goal, StepNumber from, bool goesBack) {
    if (isSearching() || isSourceMoving() || m_source->isOpening())
        return;
    m_animation.stop();
    findHit({goal}, from, goesBack, [=, this](Recording::Sighting found) {
        if (found.breakpoint == noId && !goesBack && m_source->canAdvance())
            runOnTo({.stride = Stride::Continue, .breakpoints = {goal}});
        else
            seek(found.breakpoint != noId ? found.step : step());
    });
}

void Cursor::seek(StepNumber step) {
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
    if (move.stride == Stride::Continue && !m_isAtEnd)
        return search(move, false);
    if (const auto found = recording.findAfter(step(), move))
        return seek(*found);
    m_isAtEnd = true;
    if (m_source->canAdvance())
        m_source->advance(move);
    else
        seek(recording.lastStep());
}

/// A Continue through recorded steps. Forwards, it goes on into new ones if nothing is hit.
void Cursor::search(const Move& move, bool goesBack) {
    std::vector<Breakpoint> wanted = move.breakpoints;
    wanted.insert(wanted.end(), m_source->breakpoints().begin(), m_source->breakpoints().end());
    findHit(wanted, step(), goesBack, [=, this](Recording::Sighting found) {
        if (found.breakpoint != noId) {
            m_hit.emplace(found.step, wanted[found.breakpoint]);
            return seek(found.step);
        }
        seek(goesBack ? 0 : m_source->recording().lastStep());
        if (!goesBack)
            advance(move);
    });
}

void Cursor::findHit(const std::vector<Breakpoint>& wanted, StepNumber from, bool goesBack,
                     const std::function<void(Recording::Sighting)>& done) {
    const auto found = std::make_shared<Recording::Sighting>(Recording::Sighting{from});
    const auto lookFurther = [=, this] {
        const Recording& recording = m_source->recording();
        const bool isAtEdge = goesBack
                                  ? found->step <= std::max<StepNumber>(recording.firstStep(), 1)
                                  : found->step >= recording.lastStep();
        if (isAtEdge || wanted.empty())
            return false;
        *found = recording.findHit(found->step, goesBack, wanted);
        return found->breakpoint == noId;
    };
    m_search.start(lookFurther, [=] { done(*found); });
    if (isSearching())
        emit changed();
}

void Cursor::catchUp() {
    seek(m_isAtEnd ? m_source->recording().lastStep() : step());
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

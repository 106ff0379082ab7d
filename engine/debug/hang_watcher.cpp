#include "engine/debug/hang_watcher.h"

#include "engine/debug/diagnose.h"
#include "engine/debug/queue_use.h"
#include "engine/debug/wait_graph.h"
#include "engine/protocol/catalogue.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::size_t mostHelpersNamed = 8;

bool waitsForEver(const LogicalThread& thread) {
    return !canMove(thread) && !thread.deadline && !thread.hasEnded() &&
           thread.activity != Activity::Outside && thread.activity != Activity::Idle;
}

WaitLink describeHelper(const LogicalThread& thread) {
    return {.thread = thread.id(),
            .sentence =
                thread.kind == ThreadKind::Runner      ? makeMessage("helper.runner", thread.label)
                : thread.activity == Activity::Outside ? makeMessage("helper.outside", thread.label)
                                                       : makeMessage("helper.thread", thread.label),
            .threadLine = thread.line};
}

} // namespace

HangWatcher::HangWatcher(Runtime& runtime, std::function<void(const Diagnosis&)> report)
    : m_runtime(runtime), m_scheduler(runtime.scheduler()), m_report(std::move(report)) {
    m_scheduler.watcher = this;
}

HangWatcher::~HangWatcher() {
    m_scheduler.watcher = nullptr;
}

const LogicalThread& HangWatcher::waiter() const {
    return subject != nullptr     ? *subject
           : m_standIn != nullptr ? *m_standIn
                                  : m_scheduler.mainThread();
}

/// `while thread.is_alive(): thread.join(1)` hangs as a plain join does, if that thread hangs.
const LogicalThread* HangWatcher::findStandIn() const {
    const LogicalThread& main = m_scheduler.mainThread();
    if (m_scheduler.outside == nullptr || waitsForEver(main) ||
        !m_scheduler.outside->isPolling(main))
        return nullptr;
    // A pool's idle worker has no line. Nor has a thread whose target is `Session.run` itself.
    for (const LogicalThread& thread : m_scheduler.threads())
        if (thread.kind == ThreadKind::Program && waitsForEver(thread) &&
            (thread.line.isKnown() || thread.activity == Activity::InRun))
            return &thread;
    return nullptr;
}

bool HangWatcher::isSameWait() const {
    return m_watch && m_watch->wait == std::pair(waiter().id(), waiter().moves);
}

HangWatcher::Watch* HangWatcher::followWait() {
    m_standIn = findStandIn();
    const LogicalThread& thread = waiter();
    if (!waitsForEver(thread) || m_scheduler.isHeldUp()) {
        m_watch.reset();
        return nullptr;
    }
    if (!isSameWait())
        m_watch.emplace(Watch{{thread.id(), thread.moves}, m_scheduler.clock().elapsed()});
    return &*m_watch;
}

bool HangWatcher::stalled() {
    const auto mayHelp = [this](const auto& timer) {
        return m_scheduler.thread(timer.second).purpose != Purpose::Housekeeping;
    };
    if (m_scheduler.hasOutsiders() || std::ranges::any_of(m_scheduler.timers().entries(), mayHelp))
        return false;
    if (m_scheduler.isHeldUp()) {
        reportFrozen();
        return true;
    }
    Watch* watch = followWait();
    return watch != nullptr && tryToProve(*watch);
}

void HangWatcher::stillMoving() {
    // A first look only notes the wait, since most are over by the next.
    const bool hasLasted = isSameWait();
    if (Watch* watch = followWait(); watch != nullptr && hasLasted)
        tryToProve(*watch);
}

bool HangWatcher::tryToProve(Watch& watch) {
    // A survey is slow, so what it has found stands until `timePasses` makes another.
    if (watch.hasOutsideHelp || !prospectsOf(m_scheduler, waiter(), watch.firstRuns).isEmpty())
        return false;
    watch.hasOutsideHelp = !m_scheduler.survey(waiter()).helpers.empty();
    // A thread of a native library may have come in meanwhile, or a signal.
    if (watch.hasOutsideHelp || !prospectsOf(m_scheduler, waiter(), watch.firstRuns).isEmpty())
        return false;
    m_report(diagnose(m_runtime, waiter().id()));
    return true;
}

void HangWatcher::timePasses() {
    const bool hasLasted = isSameWait();
    Watch* watch = followWait();
    if (watch == nullptr || !hasLasted)
        return;
    const Survey survey = m_scheduler.survey(waiter());
    Prospects prospects = prospectsOf(m_scheduler, waiter(), watch->firstRuns);
    for (auto* threads : {&prospects.others, &prospects.producers})
        std::erase_if(*threads, [&](const LogicalThread* thread) {
            return thread->activity == Activity::Outside &&
                   survey.idleThreads.contains(thread->id());
        });
    if (prospects.isEmpty() && survey.helpers.empty())
        return m_report(diagnose(m_runtime, waiter().id()));

    if (!watch->quiet)
        watch->quiet.emplace(m_runtime, prospects, survey);
    if (auto signs = watch->quiet->signsOfWork(prospects, survey)) {
        watch->quiet.emplace(m_runtime, prospects, survey);
        return noteProgress(*watch, std::move(*signs));
    }
    guess(*watch, prospects, survey);
}

bool HangWatcher::isSkippingFutile() const {
    return isSameWait() && m_watch->isSkippingFutile;
}

void HangWatcher::noteProgress(Watch& watch, std::vector<WaitLink> signs) {
    watch.isSkippingFutile = false;
    const LogicalThread& thread = waiter();
    const Microseconds waited = m_scheduler.clock().elapsed() - watch.start;
    // To wait long for the end of a thread is no news.
    const bool isNews =
        waited >= watch.nextNotice && m_standIn == nullptr &&
        (thread.activity == Activity::InRun || thread.activity == Activity::AwaitingLock);
    if (!std::exchange(watch.hasGuessed, false) && !isNews)
        return;
    watch.nextNotice = 2 * waited;
    const std::vector<const Wait*> waits = queueWaitsOf(thread);
    m_report({.isCertain = false,
              .cause = makeMessage("progress.wait", thread.label, waited / 1'000'000),
              .chain = {describeWait(m_runtime, thread, waits.empty() ? nullptr : waits[0])},
              .helpers = std::move(signs),
              .isProgress = true});
}

void HangWatcher::guess(Watch& watch, const Prospects& prospects, const Survey& survey) {
    const Microseconds quiet = watch.quiet->age();
    const bool isOutOfPatience = patience && quiet >= *patience;
    const bool isDue = quiet >= longWait && !std::exchange(watch.hasGuessed, true);
    watch.isSkippingFutile =
        watch.hasGuessed || std::ranges::all_of(prospects.others, [&](const LogicalThread* thread) {
            return survey.pollingThreads.contains(thread->id());
        });
    if (!isDue && !isOutOfPatience)
        return;
    Diagnosis diagnosis = diagnose(m_runtime, waiter().id());
    diagnosis.isCertain = false;
    diagnosis.isOutOfPatience = isOutOfPatience;
    for (const LogicalThread* thread : prospects.others)
        if (thread->purpose != Purpose::Housekeeping && diagnosis.helpers.size() < mostHelpersNamed)
            diagnosis.helpers.push_back(describeHelper(*thread));
    std::erase_if(diagnosis.chain, [&](const WaitLink& link) {
        return std::ranges::count(diagnosis.helpers, link.thread, &WaitLink::thread) > 0;
    });
    for (const Message& helper : survey.helpers)
        if (diagnosis.helpers.size() < 2 * mostHelpersNamed)
            diagnosis.helpers.push_back({.sentence = helper});
    m_report(diagnosis);
}

} // namespace flowstep

#include "engine/tensor/helper_pool.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <utility>

namespace flowstep {
namespace {

using namespace std::chrono_literals;

/// Long enough to bridge the small ops between two large ones, since to wake a thread costs as
/// much.
constexpr auto patience = 100us;

/// It yields, so whoever else wants this core loses nothing.
bool spinUntil(auto isOver) {
    const auto end = std::chrono::steady_clock::now() + patience;
    while (!isOver()) {
        if (std::chrono::steady_clock::now() >= end)
            return false;
        std::this_thread::yield();
    }
    return true;
}

} // namespace

bool HelperPool::tryRun(std::int64_t count, PieceBody body) {
    if (m_size <= 0 || count > INT32_MAX || m_isInUse.exchange(true))
        return false;
    const absl::Cleanup release = [this] { m_isInUse = false; };
    if (m_threads.empty())
        startThreads();
    m_body = &body;
    std::fegetenv(&m_arithmetic);
    m_unfinished = count;
    m_untaken = Untaken{0, static_cast<std::int32_t>(count)};
    if (const std::int64_t wanted = std::min<std::int64_t>(m_sleeperCount, count - 1); wanted > 0) {
        m_mutex.lock(); // Whoever is about to sleep has then done so.
        m_mutex.unlock();
        for (std::int64_t woken = 0; woken < wanted; ++woken)
            m_workArrived.notify_one();
    }
    takePieces(false);
    awaitHelpers();
    if (m_error)
        std::rethrow_exception(std::exchange(m_error, {}));
    return true;
}

void HelperPool::startThreads() {
    // Signals are for the program's threads. A new thread has the mask of the one that starts it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    try {
        while (std::ssize(m_threads) < m_size)
            m_threads.emplace_back(&HelperPool::help, this);
    } catch (const std::system_error&) { // The system allows no more, and fewer will do.
        m_size = static_cast<int>(m_threads.size());
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void HelperPool::help() {
    for (;;) {
        takePieces(true);
        if (spinUntil([this] { return hasWork(); }))
            continue;
        std::unique_lock lock(m_mutex);
        ++m_sleeperCount;
        // Even if the job is over by the time it wakes, the next one is likely to follow.
        if (!hasWork())
            m_workArrived.wait(lock);
        --m_sleeperCount;
    }
}

bool HelperPool::hasWork() const {
    const Untaken untaken = m_untaken;
    return untaken.front < untaken.end;
}

void HelperPool::takePieces(bool isHelper) {
    for (Untaken left = m_untaken; left.front < left.end;) {
        const Untaken rest =
            isHelper ? Untaken{left.front, left.end - 1} : Untaken{left.front + 1, left.end};
        if (!m_untaken.compare_exchange_weak(left, rest))
            continue;
        if (isHelper) // Such as whether subnormal numbers count as zero.
            std::fesetenv(&m_arithmetic);
        try {
            (*m_body)(isHelper ? rest.end : left.front);
        } catch (...) {
            const std::scoped_lock lock(m_mutex);
            m_error = std::current_exception();
        }
        if (--m_unfinished == 0 && m_isCallerAsleep) {
            const std::scoped_lock lock(m_mutex);
            m_workEnded.notify_one();
        }
        left = m_untaken;
    }
}

void HelperPool::awaitHelpers() {
    const auto isOver = [this] { return m_unfinished == 0; };
    if (spinUntil(isOver))
        return;
    // The helper may have lost its core, and can have this one.
    std::unique_lock lock(m_mutex);
    m_isCallerAsleep = true;
    m_workEnded.wait(lock, isOver);
    m_isCallerAsleep = false;
}

} // namespace flowstep

#include "ui/workspace/update_queue.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QScopedValueRollback>

namespace flowstep {
namespace {

bool isInSight(const QObject& owner) {
    if (!owner.isWidgetType())
        return true;
    const QWidget* parent = static_cast<const QWidget&>(owner).parentWidget();
    if (parent == nullptr || !parent->isVisible())
        return false;
    // A dock behind another tab still counts as visible. Qt moves it out of the window instead.
    for (; !parent->isWindow(); parent = parent->parentWidget())
        if (qobject_cast<const QDockWidget*>(parent) != nullptr && parent->geometry().right() < 0)
            return false;
    return true;
}

} // namespace

UpdateQueue::UpdateQueue() {
    QCoreApplication::instance()->installEventFilter(this);
}

void UpdateQueue::addViewer(QObject* owner, Changes wanted, Listener show) {
    m_viewers.push_back({owner, wanted, Change::Any, std::move(show)});
    schedule();
}

void UpdateQueue::addReactor(QObject* owner, Changes wanted, Listener react) {
    m_reactors.push_back({owner, wanted, Change::Any, std::move(react)});
    schedule();
}

void UpdateQueue::post(Changes changes) {
    if (m_isShowing)
        qCritical("The workspace was changed during a flush.");
    if (m_lastPainted && m_lastPainted->testAttribute(Qt::WA_WState_InPaintEvent))
        qCritical("The workspace was changed during a paint event.");
    for (std::list<Subscription>* list : {&m_viewers, &m_reactors})
        for (Subscription& subscription : *list)
            subscription.unseen |= changes;
    schedule();
}

void UpdateQueue::flushNow() {
    // Reactors that keep each other busy must not freeze the window.
    constexpr int mostRounds = 10;
    for (int round = 0; round < mostRounds && m_isPending && !m_isShowing; ++round)
        flush();
}

bool UpdateQueue::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::Paint:
        m_lastPainted = qobject_cast<QWidget*>(watched);
        break;
    case QEvent::Show:
    case QEvent::Move:
        // A pane may have come into sight, and have changes to catch up with.
        if (event->type() == QEvent::Show || qobject_cast<QDockWidget*>(watched) != nullptr)
            schedule();
        break;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::Wheel:
        // Input reaches a window before any of its widgets, so none of them is at work yet.
        if (watched->isWindowType())
            flushNow();
        break;
    default:
        break;
    }
    return false;
}

void UpdateQueue::schedule() {
    if (std::exchange(m_isPending, true))
        return;
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (m_isPending)
                flush();
        },
        Qt::QueuedConnection);
}

void UpdateQueue::flush() {
    const auto isDue = [](const Subscription& subscription) {
        return subscription.owner && subscription.unseen.testAnyFlags(subscription.wanted);
    };
    const auto deliver = [](Subscription& subscription) {
        subscription.call(std::exchange(subscription.unseen, {}));
    };
    m_isPending = false;
    if (m_depth == 0)
        for (std::list<Subscription>* list : {&m_viewers, &m_reactors})
            list->remove_if([](const Subscription& subscription) { return !subscription.owner; });
    const QScopedValueRollback nested(m_depth, m_depth + 1);

    m_isShowing = true;
    for (Subscription& viewer : m_viewers)
        if (isDue(viewer) && isInSight(*viewer.owner))
            deliver(viewer);
    m_isShowing = false;

    for (Subscription& reactor : m_reactors)
        if (isDue(reactor))
            deliver(reactor);
}

} // namespace flowstep

#include "ui/story/remedy_bar.h"

#include "ui/source/live_run.h"

#include <QBoxLayout>
#include <QPushButton>

namespace flowstep {

RemedyBar::RemedyBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(9, 0, 9, 7);
    for (const auto& [remedy, text] : {std::pair(Remedy::StartRunners, tr("Start the Runners")),
                                       {Remedy::RequestStop, tr("Request a Stop")},
                                       {Remedy::Enqueue, tr("Feed the Queue…")},
                                       {Remedy::Dequeue, tr("Take an Item Out")},
                                       {Remedy::Close, tr("Close the Queue")},
                                       {Remedy::Skip, tr("Skip the Wait")}}) {
        QPushButton* button = m_buttons[remedy] = new QPushButton(text);
        button->setFocusPolicy(Qt::TabFocus); // After a click the arrow keys still step.
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, chosen = remedy] { choose(chosen); });
    }
    row->addStretch();
    hide();
}

RemedyBar::Remedies RemedyBar::remediesFor(const Diagnosis& diagnosis, const State& state) {
    if (diagnosis.code == "runners_not_started")
        return {Remedy::StartRunners};
    const bool needsStop = diagnosis.code == "join_without_stop" ||
                           diagnosis.code == "stop_never_requested" ||
                           diagnosis.code == "threads_outlive_main";
    if (needsStop && diagnosis.coordinator != noId)
        return {Remedy::RequestStop};
    if (diagnosis.rootQueues.empty())
        return {};
    const QueueState& queue = state.queues.at(diagnosis.rootQueues[0]);
    const bool isFull =
        std::ranges::count(queue.waiters, event::WaiterKind::Dequeue, &event::Waiter::kind) == 0;
    Remedies remedies{isFull ? Remedy::Dequeue : Remedy::Enqueue};
    if (!queue.isClosed && queue.opened.layout.kind != QueueKind::Accumulator)
        remedies.push_back(Remedy::Close);
    return remedies;
}

void RemedyBar::offer(const Remedies& remedies) {
    for (const auto& [remedy, button] : m_buttons)
        button->setVisible(std::ranges::count(remedies, remedy) > 0);
    setVisible(!remedies.empty());
}

void RemedyBar::choose(Remedy remedy) {
    LiveRun* live = m_workspace.liveRun();
    if (live == nullptr)
        return;
    if (remedy == Remedy::Skip)
        return live->skipWait();
    if (live->status() != RunSource::Status::Moving)
        return apply(remedy);
    // A program that is only probably stuck still runs, and takes an order once it has paused.
    connect(
        live, &RunSource::rested, this, [this, remedy] { apply(remedy); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    live->pause();
}

void RemedyBar::apply(Remedy remedy) {
    const Moment& moment = m_workspace.moment();
    if (!moment.state().diagnosis || !m_workspace.cursor().isLive())
        return;
    const Diagnosis diagnosis = *moment.state().diagnosis;
    if (remedy == Remedy::RequestStop)
        return m_workspace.give(
            {.kind = OrderKind::RequestStop, .coordinator = diagnosis.coordinator},
            Stride::Continue);
    if (diagnosis.rootQueues.empty())
        return;
    const QueueState& queue = moment.state().queues.at(diagnosis.rootQueues[0]);
    const NodeRef node = moment.nodeOf(queue);
    m_workspace.switchTo(node.graph, queue.opened.session);
    if (remedy == Remedy::Enqueue) {
        emit m_workspace.itemWanted(node);
        return;
    }
    const OrderKind kind = remedy == Remedy::StartRunners ? OrderKind::StartRunners
                           : remedy == Remedy::Dequeue    ? OrderKind::Dequeue
                                                          : OrderKind::Close;
    m_workspace.give({.kind = kind, .node = node.node}, Stride::Continue);
}

} // namespace flowstep

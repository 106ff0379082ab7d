#include "engine/recording/narrator.h"
#include "ui/state/row_list.h"
#include "ui/workspace/wording.h"

namespace flowstep {
namespace {

using namespace event;

constexpr std::size_t mostWaitersPerEnd = 2;

Row actorRow(const Moment& moment, const Actor& actor) {
    return {.target = Selection::ofThread(actor.thread),
            .isLit = true,
            .isNested = true,
            .title = qt(moment.threadLabel(actor.thread)),
            .tray = Tray(moment, actor)};
}

void addWaiters(const Moment& moment, const QueueState& queue, bool isDequeue,
                std::vector<Row>& rows) {
    std::size_t count = 0;
    for (const Waiter& waiter : queue.waiters) {
        if ((waiter.kind == WaiterKind::Dequeue) != isDequeue || ++count > mostWaitersPerEnd)
            continue;
        Row& row = rows.emplace_back(actorRow(moment, waiter.actor));
        row.mark = Mark::Blocked;
        row.tone = Tone::Blocked;
        row.note = isDequeue                          ? RowList::tr("waits to take")
                   : waiter.kind == WaiterKind::Close ? RowList::tr("waits to close")
                                                      : RowList::tr("waits to put");
        if (count == 1)
            row.details << plainText(needOf(queue, waiter));
        else
            row.tray = {};
    }
    if (count > mostWaitersPerEnd)
        rows.back().value = RowList::tr("+%1 more").arg(count - mostWaitersPerEnd);
}

void addWoken(const Moment& moment, const QueueState& queue, std::vector<Row>& rows) {
    for (const Holding& holding : queue.holdings) {
        const OpStatus* status = moment.statusIn(moment.runOf(holding.by.thread), holding.by.node);
        if (!status || status->state != OpState::Woken)
            continue;
        Row& row = rows.emplace_back(actorRow(moment, holding.by));
        row.mark = Mark::Woken;
        row.tone = Tone::Done;
        row.note = RowList::tr("wakes");
        row.details << RowList::tr("has all it needs");
    }
}

/// An enqueued variable is no copy: later writes show in the queue.
QStringList changedAliases(const Moment& moment, const QueueState& queue) {
    constexpr std::size_t mostItems = 12;
    QStringList texts;
    for (std::size_t index = 0; index < std::min(queue.items.size(), mostItems); ++index)
        for (const ValueSummary& component : queue.items[index].components)
            if (component.buffer != 0 &&
                briefText(component) != briefText(moment.current(component)))
                texts << RowList::tr("enqueued as %1, now %2")
                             .arg(qt(briefText(component)),
                                  qt(briefText(moment.current(component))));
    return texts.mid(0, 3);
}

} // namespace

std::vector<Row> queueRows(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    std::vector<Row> rows;
    for (const auto& [since, ref] : moment.soFar(moment.graph(workspace.graph()).queues)) {
        const QueueLayout& layout = *moment.node(ref).queue;
        const QueueState* queue = moment.queue(workspace.session(), ref.node);
        const QueuePicture picture(moment, layout, queue);
        rows.push_back({.target = Selection::ofNode(ref),
                        .tone = Tone::Queue,
                        .title = qt(moment.nameOf(ref)),
                        .note = queueKindText(layout.kind),
                        .value = picture.fillText(),
                        .queue = picture});
        if (!queue)
            continue;
        for (int slot = 0; slot < picture.itemSlotCount(); ++slot)
            rows.back().origins.emplace_back(queue->items[slot].enqueuedAt,
                                             queue->items[slot].enqueuedBy);
        rows.back().details = changedAliases(moment, *queue);
        addWoken(moment, *queue, rows);
        addWaiters(moment, *queue, true, rows);
        addWaiters(moment, *queue, false, rows);
    }
    return rows;
}

} // namespace flowstep

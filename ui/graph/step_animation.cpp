#include "ui/graph/step_animation.h"

#include "engine/recording/narrator.h"

#include <QPainter>

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::size_t mostTokens = 24;

/// The drawn way between an op and its queue, or else a point on the op.
QPainterPath wayOf(const GraphScene& scene, const BoxItem* op, const BoxItem& queue, bool leadsIn) {
    for (std::size_t index = 0; index < scene.links().size(); ++index) {
        const Link& link = scene.outline().links[index];
        if (link.kind == LinkKind::Item &&
            scene.boxes()[link.from - 1] == (leadsIn ? op : &queue) &&
            scene.boxes()[link.to - 1] == (leadsIn ? &queue : op) &&
            !scene.links()[index]->path().isEmpty())
            return scene.links()[index]->path();
    }
    return QPainterPath((op != nullptr ? *op : queue).frame().center());
}

QPainterPath lineFrom(QPointF start, QPointF end) {
    QPainterPath line(start);
    line.lineTo(end);
    return line;
}

} // namespace

StepAnimation::StepAnimation(const Workspace& workspace, const GraphScene& scene)
    : m_theme(scene.theme()) {
    addItems(workspace.moment(), workspace.session(), scene);
    addEdges(workspace.moment(), scene);
    m_tokens.resize(std::min(m_tokens.size(), mostTokens));
}

void StepAnimation::addEdges(const Moment& moment, const GraphScene& scene) {
    const RunState& run = moment.runOf(moment.state().lastStep.thread);
    for (std::size_t index = 0; index < scene.links().size() && run.id != noId; ++index) {
        const Link& link = scene.outline().links[index];
        const LinkItem& item = *scene.links()[index];
        if (item.gradient().isNew && !item.path().isEmpty())
            m_tokens.push_back({"∇", item.path().toReversed()});
        if (item.flow() != Flow::Active || link.kind == LinkKind::Item || item.path().isEmpty())
            continue;
        if (link.kind == LinkKind::Control) {
            m_tokens.push_back({"✓", item.path(), Tone::Control});
        } else if (link.kind == LinkKind::Write) {
            for (const auto* write : moment.happened<event::VariableWritten>())
                if (scene.boxOf({scene.outline().graph, write->variable}) ==
                    scene.boxes()[link.to - 1])
                    m_tokens.push_back({qt(briefText(write->value)), item.path(), Tone::Variable});
        } else if (const ValueSummary* value = moment.valueIn(run, link.source);
                   value != nullptr && !isHandle(value->dtype)) {
            m_tokens.push_back({qt(briefText(*value, 4)), item.path()});
        }
    }
}

void StepAnimation::addItems(const Moment& moment, SessionId shown, const GraphScene& scene) {
    const auto taken = moment.happened<event::ItemTaken>();
    for (const QueueState& queue : moment.state().queues) {
        const BoxItem* box = scene.boxOf(moment.nodeOf(queue));
        if (queue.opened.session != shown || box == nullptr || !box->state().queue)
            continue;
        const QueuePicture& picture = *box->state().queue;
        const auto cellAt = [&](std::int64_t slot) {
            return picture.cellAt(static_cast<int>(slot), box->queueArea(), m_theme);
        };
        int gone = 0;
        for (const auto* item : taken) {
            if (item->queue != queue.opened.queue || ++gone > mostTokens)
                continue;
            QPainterPath way(
                cellAt(item->position < picture.itemSlotCount() + gone ? item->position : 0)
                    .center());
            const QPainterPath onward =
                wayOf(scene, scene.boxOf(moment.nodeOf(item->by)), *box, false);
            way.lineTo(onward.elementAt(0));
            way.connectPath(onward);
            const BoxItem* taker = scene.boxOf(moment.nodeOf(item->by));
            const Holding* holding = queue.holdingOf(item->by);
            m_tokens.push_back({holding != nullptr && !holding->items.empty()
                                    ? qt(briefText(holding->items.back().components, 4))
                                : taker != nullptr ? taker->state().value.text()
                                                   : QString(),
                                way, Tone::Queue});
        }
        for (int slot = 0; slot < picture.itemSlotCount(); ++slot) {
            const RecordedItem& item = queue.items[slot];
            const QString text = qt(briefText(item.components, 4));
            if (item.enqueuedAt == moment.state().step) {
                const auto enqueued = moment.happened<event::ItemEnqueued>();
                const auto own = std::ranges::find(enqueued, item.id, &event::ItemEnqueued::item);
                QPainterPath way = wayOf(
                    scene, own == enqueued.end() ? nullptr : scene.boxOf(moment.nodeOf((*own)->by)),
                    *box, true);
                way.lineTo(cellAt(slot).center());
                m_tokens.push_back({text, way, Tone::Queue, cellAt(slot)});
            } else if (gone > 0 && queue.opened.layout.kind != QueueKind::RandomShuffle) {
                m_tokens.push_back({text,
                                    lineFrom(cellAt(slot + gone).center(), cellAt(slot).center()),
                                    Tone::Queue, cellAt(slot)});
            }
        }
    }
}

void StepAnimation::paint(QPainter& painter, double progress) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_theme.border(), 1.2));
    painter.setBrush(m_theme.surface());
    for (const Token& token : m_tokens)
        if (!token.slot.isEmpty())
            painter.drawRoundedRect(token.slot.adjusted(2, 2, -2, -2), 4, 4);
    const QFont font = m_theme.codeFont(1, QFont::Bold);
    for (const Token& token : m_tokens) {
        QRectF pill(
            0, 0,
            std::clamp<double>(textWidth(token.text, font), m_theme.em(0.7), m_theme.em(8)) +
                m_theme.em(0.9),
            m_theme.em(1.5));
        pill.moveCenter(token.way.pointAtPercent(progress));
        painter.setPen(QPen(m_theme.surface(), 2));
        painter.setBrush(m_theme.color(token.tone));
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
        paintText(painter, pill.adjusted(4, 0, -4, 0), token.text, font, m_theme.surface(),
                  Qt::AlignHCenter);
    }
}

} // namespace flowstep

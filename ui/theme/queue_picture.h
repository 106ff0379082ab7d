#pragma once

#include "engine/recording/moment.h"
#include "ui/theme/theme.h"
#include "ui/theme/value_glance.h"

#include <QCoreApplication>

namespace flowstep {

/// A queue as rows of slots, front first. The graph and the Queues pane draw the same one.
class QueuePicture {
    Q_DECLARE_TR_FUNCTIONS(QueuePicture)

public:
    /// `queue` is null until a session has used the queue.
    QueuePicture(const Moment& moment, const QueueLayout& layout, const QueueState* queue);

    /// Depends on the capacity alone, so that nothing moves as items come and go.
    QSizeF size(const Theme& theme) const;
    /// The slots stretch to the width of `area`.
    void paint(QPainter& painter, const QRectF& area, const Theme& theme) const;

    /// How many slots show an item of their own.
    int itemSlotCount() const;
    QRectF cellAt(int slot, const QRectF& area, const Theme& theme) const;
    /// Such as "2 of 4, closed".
    QString fillText() const;
    /// The values in the slots, parted by commas.
    QString itemsText() const;
    /// What each slot shows. That of a free one is empty.
    QStringList slotTexts() const;

    bool operator==(const QueuePicture&) const = default;

private:
    struct Item {
        ValueGlance value;
        bool isNew = false;
        bool isAlias = false;

        bool operator==(const Item&) const = default;
    };

    int slotCount() const;
    int rowCount() const;
    int columnCount() const;
    void paintSlot(QPainter& painter, const QRectF& slot, int index, const Theme& theme) const;
    QString minimumText() const;

    QueueLayout m_layout;
    std::int64_t m_size = 0;
    bool m_isClosed = false;
    std::vector<Item> m_items;
};

/// The slots that a waiting dequeue must fill, with the items that it holds so far.
class Tray {
public:
    Tray() = default;
    /// Empty unless the op is a dequeue that waits, or has just been served.
    Tray(const Moment& moment, const event::Actor& actor);

    bool isEmpty() const { return m_wanted == 0; }
    QStringList slotTexts() const;
    void paint(QPainter& painter, const QRectF& area, Qt::Alignment side, const Theme& theme) const;

    bool operator==(const Tray&) const = default;

private:
    std::int64_t m_wanted = 0;
    std::int64_t m_held = 0;
    std::vector<ValueGlance> m_items;
};

QString queueKindText(QueueKind kind);

} // namespace flowstep

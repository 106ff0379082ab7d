#include "ui/explore/search_box.h"

#include "ui/workspace/wording.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QRegularExpression>

#include <array>

namespace flowstep {

std::vector<NodeId> searchNodes(const Moment& moment, GraphId graph, const QString& text) {
    const QRegularExpression pattern(text, QRegularExpression::CaseInsensitiveOption);
    const bool isPattern =
        pattern.isValid() && text.contains(QRegularExpression(R"([][.*+?^$|(){}\\])"));
    const QString name = QString(text).remove(QRegularExpression(R"(:\d+$)"));
    enum Rank : std::uint8_t { Whole, Leaf, Type, EndPart, Part, None };
    const auto rankOf = [&](const QString& candidate, Rank ifWhole) {
        if (candidate.compare(name, Qt::CaseInsensitive) == 0)
            return ifWhole;
        if (candidate.endsWith("/" + name, Qt::CaseInsensitive))
            return Leaf;
        if (QStringView(candidate)
                .mid(candidate.lastIndexOf('/') + 1)
                .contains(name, Qt::CaseInsensitive))
            return EndPart;
        return candidate.contains(name, Qt::CaseInsensitive) ||
                       (isPattern && candidate.contains(pattern))
                   ? Part
                   : None;
    };
    std::array<std::vector<NodeId>, None + 1> ranked;
    for (NodeId id = 0; id < moment.nodeCount(graph); ++id) {
        const event::NodeAdded& node = moment.node({graph, id});
        Rank rank = std::min(rankOf(qt(node.name), Whole), rankOf(qt(node.type), Type));
        for (const event::NameBound& binding : moment.bindingsOf(node.ref))
            rank = std::min(rank, rankOf(qt(binding.name), Whole));
        ranked[rank].push_back(id);
    }
    for (const Rank rank : {Leaf, Type, EndPart, Part})
        ranked[Whole].insert(ranked[Whole].end(), ranked[rank].begin(), ranked[rank].end());
    return ranked[Whole];
}

SearchBox::SearchBox(Workspace& workspace, QWidget& canvas)
    : m_workspace(workspace), m_list(new QListWidget(&canvas)) {
    setAccessibleName(tr("Search"));
    setPlaceholderText(tr("Find (Ctrl+F)"));
    setToolTip(tr("A name, an op type or a regular expression"));
    setClearButtonEnabled(true);
    setFocusPolicy(Qt::ClickFocus);
    m_list->setAccessibleName(tr("Hits"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setCursor(Qt::ArrowCursor);
    m_list->hide();
    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(this, &QLineEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &SearchBox::search);
    connect(m_list, &QListWidget::itemClicked, this, [this] { moveBy(0); });
    workspace.onFlush(this, Change::Start, &QLineEdit::clear);
    workspace.onFlush(this, Change::Theme, [this] {
        setFixedWidth(m_workspace.theme().em(12));
        m_list->setStyleSheet("QListView { border: 1px solid " +
                              m_workspace.theme().border().name() + "; }");
    });
}

void SearchBox::begin() {
    setFocus();
    selectAll();
    search();
}

void SearchBox::search() {
    constexpr std::size_t mostListed = 500;
    constexpr int mostRowsSeen = 8;
    m_pause.stop();
    m_list->clear();
    m_hits.clear();
    m_list->setVisible(!text().trimmed().isEmpty());
    if (m_list->isHidden())
        return;
    const Moment& moment = m_workspace.moment();
    m_hits = searchNodes(moment, m_workspace.graph(), text().trimmed());
    const std::size_t count = m_hits.size();
    m_hits.resize(std::min(count, mostListed));
    m_list->addItem(count == 0   ? tr("No op matches.")
                    : count == 1 ? tr("1 op")
                    : count <= mostListed
                        ? tr("%1 ops").arg(count)
                        : tr("The first %1 of %2 ops").arg(mostListed).arg(countText(count)));
    m_list->item(0)->setFlags(Qt::NoItemFlags);
    m_list->item(0)->setForeground(m_workspace.theme().color(Tone::Muted));
    for (const NodeId hit : m_hits) {
        const event::NodeAdded& node = moment.node({m_workspace.graph(), hit});
        m_list->addItem(printable(qt(node.name) + "  ·  " + qt(node.type)));
    }
    const int room = m_list->parentWidget()->width();
    const int width = std::min(m_workspace.theme().em(26), room * 3 / 5);
    m_list->setGeometry(room - width - 6, 0, width,
                        m_list->sizeHintForRow(0) * std::min(m_list->count(), mostRowsSeen) + 4);
}

void SearchBox::moveBy(int rows) {
    if (m_pause.isActive() || m_list->isHidden())
        search();
    if (m_hits.empty())
        return;
    const int count = static_cast<int>(m_hits.size());
    const int present = m_list->currentRow() < 1 ? (rows < 0 ? 0 : -1) : m_list->currentRow() - 1;
    const int place = (present + rows + count) % count;
    m_list->setCurrentRow(place + 1);
    m_workspace.reveal(Selection::ofNode({m_workspace.graph(), m_hits[place]}));
}

bool SearchBox::event(QEvent* event) {
    // Escape ends the search here, and keeps the selection.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusOut && !m_list->underMouse()) {
        m_pause.stop();
        m_list->hide();
    }
    return QLineEdit::event(event);
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return moveBy(event->modifiers() & Qt::ShiftModifier ? -1 : 1);
    case Qt::Key_Down:
        return moveBy(1);
    case Qt::Key_Up:
        return moveBy(-1);
    case Qt::Key_Escape:
        m_list->hide();
        return m_list->parentWidget()->setFocus();
    default:
        QLineEdit::keyPressEvent(event);
    }
}

} // namespace flowstep

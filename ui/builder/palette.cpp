#include "ui/builder/palette.h"

#include "ui/builder/block_words.h"
#include "ui/builder/canvas.h"
#include "ui/workspace/wording.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>

#include <algorithm>

namespace flowstep {
namespace {

class DraggableList final : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* data = new QMimeData;
        data->setData(Canvas::typeFormat, items.value(0)->data(Qt::UserRole).toByteArray());
        return data;
    }
};

/// The lower the better. Negative for no match.
int rankOf(const OpType& kind, const QString& wanted) {
    const auto squeezed = [](QString text) { return text.remove(' ').remove('_').toLower(); };
    const QString word = squeezed(wanted);
    const QStringList names{squeezed(titleOf(kind.type)), squeezed(qt(kind.type))};
    if (names.contains(word))
        return 0;
    if (names[0].contains(word) || names[1].contains(word))
        return names[0].startsWith(word) ? 1 : 2;
    return explanationText(kind.explanation).contains(wanted, Qt::CaseInsensitive) ? 3 : -1;
}

} // namespace

Palette::Palette(const Workspace& workspace, const sketch::Kinds& kinds)
    : m_workspace(workspace), m_kinds(kinds), m_search(new QLineEdit), m_list(new DraggableList),
      m_explanation(new QLabel) {
    m_search->setAccessibleName(tr("Search the ops"));
    m_search->setPlaceholderText(tr("Search the ops  ( / )"));
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_list->setAccessibleName(tr("Ops"));
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFocusProxy(m_search);
    m_explanation->setAccessibleName(tr("What the op does"));
    m_explanation->setObjectName("note");
    m_explanation->setTextFormat(Qt::PlainText);
    m_explanation->setWordWrap(true);
    m_explanation->setAlignment(Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(m_search);
    column->addWidget(m_list, 1);
    column->addWidget(m_explanation);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    connect(m_search, &QLineEdit::textChanged, this, &Palette::fill);
    connect(m_search, &QLineEdit::returnPressed, this, &Palette::pick);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &Palette::pick);
    connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        m_explanation->setText(item != nullptr
                                   ? item->toolTip()
                                   : tr("No op has that in its name or its explanation."));
    });
    workspace.onFlush(this, Change::Theme, &Palette::fill);
    fill();
}

void Palette::beginSearch() {
    m_search->selectAll();
    m_search->setFocus();
}

void Palette::addHeading(const QString& text) {
    auto* item = new QListWidgetItem(text, m_list);
    item->setFlags(Qt::NoItemFlags);
    item->setFont(m_workspace.theme().font(0.9, QFont::DemiBold));
    item->setForeground(m_workspace.theme().color(Tone::Accent));
}

void Palette::addEntry(const OpType& kind) {
    auto* item = new QListWidgetItem("  " + titleOf(kind.type), m_list);
    item->setData(Qt::UserRole, qt(kind.type).toUtf8());
    item->setToolTip(explanationText(kind.explanation));
    if (m_list->currentItem() == nullptr)
        m_list->setCurrentItem(item);
}

void Palette::fill() {
    m_list->clear();
    m_explanation->setFixedHeight(m_workspace.theme().em(6.5));
    std::vector<const OpType*> kinds;
    for (const sketch::PaletteEntry& entry : sketch::paletteEntries())
        kinds.push_back(m_kinds.find(entry.type));
    const auto taught = std::ssize(kinds);
    for (const OpType* kind : m_kinds.all())
        if (std::find(kinds.begin(), kinds.begin() + taught, kind) == kinds.begin() + taught)
            kinds.push_back(kind);
    if (const QString wanted = m_search->text().trimmed(); !wanted.isEmpty()) {
        std::multimap<int, const OpType*> ranked;
        for (const OpType* kind : kinds)
            ranked.emplace(rankOf(*kind, wanted), kind);
        for (auto found = ranked.lower_bound(0); found != ranked.end(); ++found)
            addEntry(*found->second);
        return;
    }
    std::ranges::stable_sort(kinds.begin() + taught, kinds.end(), {}, &OpType::family);
    addHeading(tr("To start with"));
    for (std::ptrdiff_t index = 0; index < std::ssize(kinds); ++index) {
        if (index == taught || (index > taught && kinds[index]->family != kinds[index - 1]->family))
            addHeading(tr("More: %1").arg(explanationText(kinds[index]->family)));
        addEntry(*kinds[index]);
    }
    m_list->scrollToTop();
}

void Palette::pick() {
    if (const QListWidgetItem* item = m_list->currentItem()) {
        const std::string type = item->data(Qt::UserRole).toByteArray().toStdString();
        if (!m_search->text().isEmpty())
            m_search->clear();
        emit picked(type);
    }
}

/// The list follows the keys that the search field has no use for.
bool Palette::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool isForList = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
                           key == Qt::Key_PageDown;
    return isForList && QCoreApplication::sendEvent(m_list, event);
}

} // namespace flowstep

#include "ui/tensor/tensor_view.h"

#include "ui/tensor/tensor_table.h"

#include <QEvent>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace flowstep {
namespace {

/// No number of the tensor is wider in the table.
QString widestText(const TensorDisplay& shown) {
    const DType dtype = shown.slice.tensor().dtype();
    const QString real =
        dtype == DType::Float64 || dtype == DType::Complex128 ? "-0.0000e-000" : "-0.00000000";
    if (dtype == DType::String)
        return QString(26, 'x');
    if (isComplex(dtype))
        return "(" + real + real + "j)";
    if (isFloating(dtype))
        return real + "0";
    const double reach = std::max(-shown.statistics.least, shown.statistics.most);
    return "-" + QString(std::max<qsizetype>(QString::number(reach, 'f', 0).size(), 4), '0');
}

} // namespace

TensorView::TensorView(const QString& tableName, const QString& pictureName)
    : m_model(new TensorTable(this)), m_table(new QTableView), m_picture(new TensorPicture) {
    m_table->setAccessibleName(tableName);
    m_picture->setAccessibleName(pictureName);
    m_table->setModel(m_model);
    m_table->setFocusPolicy(Qt::NoFocus);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setWordWrap(false);
    m_table->viewport()->installEventFilter(this);
    addWidget(m_table);
    addWidget(m_picture);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
}

void TensorView::display(const TensorDisplay& shown, const Theme& theme) {
    const std::pair sizeBefore(m_model->rowCount({}), m_model->columnCount({}));
    m_model->setSlice(shown.slice, shown.marked, theme);
    if (sizeBefore != std::pair(m_model->rowCount({}), m_model->columnCount({})))
        m_table->scrollTo(m_model->index(0, 0));
    m_leastColumnWidth =
        m_table->fontMetrics().horizontalAdvance(widestText(shown)) + theme.em(0.7);
    fitColumns();
    m_table->verticalHeader()->setDefaultSectionSize(theme.em(1.5));
    m_picture->display(shown, theme);
    setCurrentIndex(shown.kind == ShownAs::Table ? 0 : 1);
    if (const QModelIndex cell = m_model->markedCell(); cell.isValid())
        m_table->scrollTo(cell, std::exchange(m_marked, shown.marked) != shown.marked
                                    ? QAbstractItemView::PositionAtCenter
                                    : QAbstractItemView::EnsureVisible);
}

bool TensorView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_table->viewport() && event->type() == QEvent::Resize)
        fitColumns();
    return QStackedWidget::eventFilter(watched, event);
}

/// Only whole columns show, as the edge of the pane would cut an exponent off.
void TensorView::fitColumns() {
    const int room = m_table->viewport()->width();
    const int fitting = std::max(room / m_leastColumnWidth, 1);
    const bool scrolls = slice().columns() > fitting;
    m_table->horizontalHeader()->setDefaultSectionSize(
        scrolls ? std::max(room / fitting, m_leastColumnWidth) : m_leastColumnWidth);
}

const TensorSlice& TensorView::slice() const {
    return m_model->slice();
}

void TensorView::scrollWith(const TensorView& other) const {
    for (const auto bar : {&QTableView::horizontalScrollBar, &QTableView::verticalScrollBar}) {
        QScrollBar* own = (m_table->*bar)();
        QScrollBar* others = (other.m_table->*bar)();
        connect(own, &QScrollBar::valueChanged, others, &QScrollBar::setValue);
        connect(others, &QScrollBar::rangeChanged, own, [=] { others->setValue(own->value()); });
        connect(others, &QScrollBar::actionTriggered, own,
                [=] { own->setValue(others->sliderPosition()); });
    }
}

} // namespace flowstep

#pragma once

#include "engine/tensor/tensor_text.h"
#include "ui/tensor/tensor_slice.h"

#include <QAbstractTableModel>

namespace flowstep {

/// Writes out only the cells that are in sight.
class TensorTable final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const TensorSlice& slice() const { return m_slice; }
    void setSlice(TensorSlice slice) {
        // With the same shape, the view keeps its place.
        const bool isReshaped = slice.shape() != m_slice.shape() || slice.size() != m_slice.size();
        if (isReshaped)
            beginResetModel();
        m_slice = std::move(slice);
        if (isReshaped)
            return endResetModel();
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        emit headerDataChanged(Qt::Vertical, 0, 0);
        emit headerDataChanged(Qt::Horizontal, 0, 0);
    }

    int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_slice.rows());
    }
    int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_slice.columns());
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        const std::int64_t place = cell.row() * m_slice.columns() + cell.column();
        if (role == Qt::TextAlignmentRole)
            return {Qt::AlignRight | Qt::AlignVCenter};
        if (role != Qt::DisplayRole || place >= m_slice.size())
            return {};
        return QString::fromStdString(elementText(m_slice.tensor(), m_slice.offsetOf(place), 5));
    }

    QVariant headerData(int section, Qt::Orientation side, int role) const override {
        if (role != Qt::DisplayRole)
            return {};
        return side == Qt::Vertical ? m_slice.rowLabel(section) : m_slice.columnLabel(section);
    }

private:
    TensorSlice m_slice;
};

} // namespace flowstep

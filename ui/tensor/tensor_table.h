#pragma once

#include "engine/recording/value_text.h"
#include "engine/tensor/tensor_text.h"
#include "ui/tensor/tensor_slice.h"
#include "ui/theme/theme.h"

#include <QAbstractTableModel>

namespace flowstep {

/// Writes out only the cells that are in sight.
class TensorTable final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const TensorSlice& slice() const { return m_slice; }
    /// `marked` is the offset of an element that is to stand out.
    void setSlice(TensorSlice slice, std::optional<std::int64_t> marked, const Theme& theme) {
        m_marked = marked;
        m_markColour = theme.tint(Tone::Failed, 0.25);
        // With the same shape, the view keeps its place.
        const bool isReshaped = slice.shape() != m_slice.shape() || slice.size() != m_slice.size();
        if (isReshaped)
            beginResetModel();
        m_slice = std::move(slice);
        if (isReshaped)
            return endResetModel();
        if (hasIndex(0, 0))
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
        if (place >= m_slice.size())
            return {};
        const std::int64_t offset = m_slice.offsetOf(place);
        if (role == Qt::BackgroundRole && offset == m_marked)
            return m_markColour;
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const Tensor& tensor = m_slice.tensor();
        if (tensor.dtype() != DType::String)
            return role == Qt::DisplayRole ? qt(elementText(tensor, offset, 5))
                                           : elementCaption(tensor, offset);
        const std::string& text = tensor.values<std::string>()[offset];
        if (role == Qt::DisplayRole)
            return qt(stringText(summarize(Tensor::scalar(text)), 0, 24));
        // Here the bytes are spelt out.
        const std::string start = text.substr(0, ValueSummary::maxPathBytes);
        return "<qt>" +
               (isText(start) ? printable(qt(start)) : qt(elementText(Tensor::scalar(start), 0)))
                   .toHtmlEscaped() +
               (start.size() < text.size() ? "…" : "") + "</qt>";
    }
    QModelIndex markedCell() const {
        const std::optional<Dims> places = m_marked ? m_slice.placesOf(*m_marked) : std::nullopt;
        if (!places)
            return {};
        std::int64_t place = 0;
        for (int axis = 0; axis < m_slice.shape().rank(); ++axis)
            place = place * m_slice.shape()[axis] + (*places)[axis];
        return index(static_cast<int>(place / m_slice.columns()),
                     static_cast<int>(place % m_slice.columns()));
    }

    QVariant headerData(int section, Qt::Orientation side, int role) const override {
        if (role != Qt::DisplayRole)
            return {};
        return side == Qt::Vertical ? m_slice.rowLabel(section) : m_slice.columnLabel(section);
    }

private:
    TensorSlice m_slice;
    std::optional<std::int64_t> m_marked;
    QColor m_markColour;
};

} // namespace flowstep

#pragma once

#include "engine/tensor/tensor.h"

#include <QString>

namespace flowstep {

/// Part of a tensor as a table. Its first free axis gives the rows, and the others the columns.
/// What would be one long column is wrapped into rows.
class TensorSlice {
public:
    TensorSlice() = default;
    /// `index` is written as for NumPy: "0, :, 2:5". Axes that it leaves out are free. Fails with
    /// InvalidArgument.
    TensorSlice(Tensor tensor, const QString& index);

    const Tensor& tensor() const { return m_tensor; }
    /// The sizes of the free axes.
    const Shape& shape() const { return m_shape; }
    std::int64_t size() const { return m_size; }
    std::int64_t rows() const { return (m_size + m_columns - 1) / m_columns; }
    std::int64_t columns() const { return m_columns; }
    /// Which of the free axes that of the tensor is, or -1.
    int freeAxisOf(int axis) const;
    /// Where the element at a place of the slice lies in the tensor.
    std::int64_t offsetOf(std::int64_t place) const;
    /// The same for a place on each free axis.
    std::int64_t offsetOf(const Dims& places) const;
    /// The other way round. Gives nothing for an element outside the slice.
    std::optional<Dims> placesOf(std::int64_t offset) const;
    /// The index of a slice with the same free axes, which has that element.
    QString indexIncluding(std::int64_t offset) const;
    QString rowLabel(std::int64_t row) const;
    QString columnLabel(std::int64_t column) const;
    /// A line for each row, with all digits.
    QByteArray text(char delimiter) const;

private:
    Tensor m_tensor;
    Shape m_shape;
    std::vector<int> m_axes; ///< The free ones.
    Dims m_strides;
    Dims m_starts;
    std::int64_t m_offset = 0;
    std::int64_t m_size = 0;
    std::int64_t m_columns = 1;
    bool m_isWrapped = false;
};

/// Such as "[3, 0, 12] = 1.5e-07".
QString elementCaption(const Tensor& tensor, std::int64_t offset);

} // namespace flowstep

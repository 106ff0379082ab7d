#include "ui/tensor/tensor_slice.h"

#include "engine/tensor/tensor_text.h"

#include <QStringList>

namespace flowstep {
namespace {

/// A table's header costs memory for each of its rows and columns.
constexpr std::int64_t longestSide = 200'000;

std::int64_t placeFrom(const QString& text, std::int64_t size, std::int64_t ifEmpty) {
    if (text.trimmed().isEmpty())
        return ifEmpty;
    bool isNumber = false;
    const std::int64_t place = text.toLongLong(&isNumber);
    require(isNumber, "'{}' is no index. Write it as for NumPy: 0, :, 2:5",
            text.trimmed().toStdString());
    return place < 0 ? place + size : place;
}

} // namespace

TensorSlice::TensorSlice(Tensor tensor, const QString& index) : m_tensor(std::move(tensor)) {
    const QStringList parts =
        QString(index).remove('[').remove(']').trimmed().split(',', Qt::SkipEmptyParts);
    require(parts.size() <= m_tensor.rank(), "It has only {} axes.", m_tensor.rank());
    for (int axis = 0; axis < m_tensor.rank(); ++axis) {
        const std::int64_t size = m_tensor.dim(axis);
        const std::int64_t stride = m_tensor.shape().from(axis + 1).elementCount();
        const QString part = parts.value(axis, ":");
        std::int64_t start = placeFrom(part.section(':', 0, 0), size, 0);
        if (part.contains(':')) {
            start = std::clamp<std::int64_t>(start, 0, size);
            m_shape.push_back(std::clamp(placeFrom(part.section(':', 1), size, size), start, size) -
                              start);
            m_strides.push_back(stride);
            m_starts.push_back(start);
        } else {
            require(start >= 0 && start < size, "Axis {} has only {} places.", axis, size);
        }
        m_offset += start * stride;
    }
    m_size = m_shape.elementCount();
    m_columns = m_shape.rank() < 2 ? 1 : std::max<std::int64_t>(m_shape.from(1).elementCount(), 1);
    m_isWrapped = rows() > longestSide || m_columns > longestSide;
    if (m_isWrapped)
        m_columns = 1000;
}

QString TensorSlice::firstIndexFor(const Shape& shape) {
    const bool isImage = shape.rank() >= 3 && (shape.back() == 3 || shape.back() == 1);
    const int free = std::min(shape.rank(), isImage ? 3 : 2);
    return (QStringList(shape.rank() - free, "0") + QStringList(free, ":")).join(", ");
}

std::int64_t TensorSlice::offsetOf(std::int64_t place) const {
    std::int64_t offset = m_offset;
    for (int axis = m_shape.rank() - 1; axis >= 0; --axis) {
        offset += place % m_shape[axis] * m_strides[axis];
        place /= m_shape[axis];
    }
    return offset;
}

QString TensorSlice::rowLabel(std::int64_t row) const {
    return QString::number(m_isWrapped        ? row * m_columns
                           : m_starts.empty() ? 0
                                              : m_starts[0] + row);
}

QString TensorSlice::columnLabel(std::int64_t column) const {
    if (m_isWrapped)
        return "+" + QString::number(column);
    QStringList places;
    for (int axis = m_shape.rank() - 1; axis > 0 && m_size > 0; --axis) {
        places.prepend(QString::number(m_starts[axis] + column % m_shape[axis]));
        column /= m_shape[axis];
    }
    return places.join(',');
}

QByteArray TensorSlice::text(char delimiter) const {
    const int digits = m_tensor.dtype() == DType::Float64 ? 17 : 9;
    const std::int64_t columns = m_shape.rank() < 2 || m_size == 0 ? 1 : m_size / m_shape[0];
    QByteArray text;
    for (std::int64_t place = 0; place < m_size; ++place) {
        if (m_tensor.dtype() == DType::String) {
            QByteArray field =
                QByteArray::fromStdString(m_tensor.values<std::string>()[offsetOf(place)]);
            // A spreadsheet would take it for a formula.
            if (!field.isEmpty() && QByteArray("=+-@\t\r").contains(field[0]))
                field.prepend('\'');
            text += '"' + field.replace('"', "\"\"") + '"';
        } else {
            text += elementText(m_tensor, offsetOf(place), digits).c_str();
        }
        text += (place + 1) % columns == 0 ? '\n' : delimiter;
    }
    return text;
}

} // namespace flowstep

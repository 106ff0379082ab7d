#include "ui/tensor/tensor_slice.h"

#include "engine/tensor/tensor_text.h"

#include <QStringList>

#include <numeric>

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

Dims indexOfOffset(std::int64_t offset, const Shape& shape) {
    Dims index(shape.rank());
    for (int axis = shape.rank() - 1; axis >= 0; --axis) {
        index[axis] = offset % shape[axis];
        offset /= shape[axis];
    }
    return index;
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
            m_axes.push_back(axis);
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

int TensorSlice::freeAxisOf(int axis) const {
    const auto found = std::ranges::find(m_axes, axis);
    return found == m_axes.end() ? -1 : static_cast<int>(found - m_axes.begin());
}

std::int64_t TensorSlice::offsetOf(std::int64_t place) const {
    return offsetOf(indexOfOffset(place, m_shape));
}

std::int64_t TensorSlice::offsetOf(const Dims& places) const {
    return std::inner_product(places.begin(), places.end(), m_strides.begin(), m_offset);
}

std::optional<Dims> TensorSlice::placesOf(std::int64_t offset) const {
    if (m_size == 0 || offset >= m_tensor.size())
        return std::nullopt;
    const Dims index = indexOfOffset(offset, m_tensor.shape());
    Dims places;
    for (int axis = 0; axis < m_shape.rank(); ++axis)
        places.push_back(
            std::clamp<std::int64_t>(index[m_axes[axis]] - m_starts[axis], 0, m_shape[axis] - 1));
    return offsetOf(places) == offset ? std::optional(places) : std::nullopt;
}

QString TensorSlice::indexIncluding(std::int64_t offset) const {
    QStringList parts;
    for (const std::int64_t place : indexOfOffset(offset, m_tensor.shape())) {
        const int axis = static_cast<int>(parts.size());
        const int free = freeAxisOf(axis);
        const bool staysNarrow = free >= 0 && m_shape[free] < m_tensor.dim(axis) &&
                                 place >= m_starts[free] && place < m_starts[free] + m_shape[free];
        parts << (free < 0      ? QString::number(place)
                  : staysNarrow ? QStringLiteral("%1:%2")
                                      .arg(m_starts[free])
                                      .arg(m_starts[free] + m_shape[free])
                                : QStringLiteral(":"));
    }
    return parts.join(", ");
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

QString elementCaption(const Tensor& tensor, std::int64_t offset) {
    return QString::fromStdString(fmt::format(
        "{} = {}", Shape(indexOfOffset(offset, tensor.shape())), elementText(tensor, offset, 7)));
}

} // namespace flowstep

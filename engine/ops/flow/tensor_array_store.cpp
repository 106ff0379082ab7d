#include "engine/ops/flow/tensor_array_store.h"

#include "engine/tensor/dispatch.h"

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

constexpr std::int64_t maxElements = 10'000'000;

Tensor sumOf(const Tensor& first, const Tensor& second) {
    require(first.shape() == second.shape(), "Gradients of shapes {} and {} cannot be added.",
            first.shape(), second.shape());
    const Tensor x = first.cast(computeType(first.dtype()));
    const Tensor y = second.cast(x.dtype());
    Tensor sum(x.dtype(), x.shape());
    dispatch(InexactTypes{}, x.dtype(), [&]<class T>() {
        std::ranges::transform(x.values<T>(), y.values<T>(), sum.mutableValues<T>().begin(),
                               std::plus<>());
    });
    return sum.cast(first.dtype());
}

} // namespace

TensorArrayStore::TensorArrayStore(const Node& maker, std::int64_t size)
    : m_layout(std::make_shared<Layout>(Layout{maker, maker.attr<DType>("dtype"),
                                               maker.attr<PartialShape>("element_shape"),
                                               maker.attr<bool>("identical_element_shapes")})),
      m_clearsAfterRead(maker.attr<bool>("clear_after_read")) {
    resize(size);
}

void TensorArrayStore::requireOpen() const {
    require(!m_isClosed, "TensorArray '{}' is closed.", name());
}

std::int64_t TensorArrayStore::joinedSize() const {
    return m_holdsGradients ? m_layout->splitSize.value_or(size()) : size();
}

void TensorArrayStore::beginSplit(std::int64_t count) {
    if (count > size() && m_layout->maker.attr<bool>("dynamic_size"))
        resize(count);
    require(count == size() || m_holdsGradients,
            "TensorArray '{}' has {} element(s), but the split gives {}.", name(), size(), count);
    if (!m_holdsGradients)
        m_layout->splitSize = count;
}

void TensorArrayStore::check(DType dtype) const {
    requireOpen();
    require(dtype == m_layout->dtype, "TensorArray '{}' holds {} values, not {}.", name(),
            m_layout->dtype, dtype);
}

void TensorArrayStore::noteShape(const PartialShape& shape) {
    require(shape.isCompatibleWith(elementShape()),
            "TensorArray '{}' holds elements of shape {}, not {}. To mix shapes, make it with "
            "infer_shape=False.",
            name(), elementShape(), shape);
    if (m_layout->isUniform && !elementShape().isFullyKnown())
        m_layout->elementShape = elementShape().merged(shape);
}

Tensor TensorArrayStore::read(std::int64_t index) {
    Element& element = at(index);
    if (element.isWritten) {
        require(element.value.hasValue(),
                "Element {} of TensorArray '{}' was read before, and is gone. To keep it, make "
                "the array with clear_after_read=False.",
                index, name());
        return m_clearsAfterRead ? std::exchange(element.value, {}) : element.value;
    }
    const PartialShape shape = m_layout->shapes[index].merged(elementShape());
    require(m_layout->dtype != DType::String, "Element {} of TensorArray '{}' was never written.",
            index, name());
    require(shape.isFullyKnown(),
            "Element {} of TensorArray '{}' was never written, and its shape is unknown.", index,
            name());
    return Tensor::zeros(m_layout->dtype, shape.toShape());
}

void TensorArrayStore::write(std::int64_t index, const Tensor& value) {
    if (index >= size() && m_layout->maker.attr<bool>("dynamic_size"))
        resize(index + 1);
    Element& element = at(index);
    noteShape(value.shape());
    require(m_holdsGradients || !element.isWritten,
            "Element {} of TensorArray '{}' was written before, and can be written only once.",
            index, name());
    element = {element.isWritten ? sumOf(element.value, value) : value, true};
    m_layout->shapes[index] = value.shape();
}

void TensorArrayStore::close() {
    m_isClosed = true;
    m_elements.clear();
}

const std::shared_ptr<TensorArrayStore>& TensorArrayStore::gradients(const std::string& source) {
    std::shared_ptr<TensorArrayStore>& array = m_gradients[source];
    if (array == nullptr) {
        array = std::make_shared<TensorArrayStore>(m_layout->maker, 0);
        array->m_layout = m_layout;
        array->m_holdsGradients = true;
        array->m_clearsAfterRead = false;
    }
    return array;
}

TensorArrayStore::Element& TensorArrayStore::at(std::int64_t index) {
    require(0 <= index && index < size(), "TensorArray '{}' has {} element(s), so none at {}.",
            name(), size(), index);
    m_elements.resize(size());
    return m_elements[index];
}

void TensorArrayStore::resize(std::int64_t size) {
    require(0 <= size && size <= maxElements, "A TensorArray has from 0 to {} elements, not {}.",
            maxElements, size);
    m_layout->shapes.resize(size);
}

} // namespace flowstep

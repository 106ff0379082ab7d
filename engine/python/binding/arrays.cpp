// Tensors as NumPy arrays. Only the buffer protocol is used, so any version of NumPy will do.
#include "engine/python/binding/bridge.h"

#include <cstring>

namespace flowstep::python {
namespace {

class BufferView {
public:
    BufferView(py::handle array, int flags) {
        if (PyObject_GetBuffer(array.ptr(), &m_view, flags) != 0)
            throw py::error_already_set();
    }
    ~BufferView() { PyBuffer_Release(&m_view); }
    BufferView(const BufferView&) = delete;
    BufferView& operator=(const BufferView&) = delete;

    void* data() const { return m_view.buf; }

private:
    Py_buffer m_view{};
};

} // namespace

Tensor take(Call& call, py::handle object, As<Tensor>) {
    const auto parts = fromPython<ArrayParts>(call, bridged(call, "array_parts")(object));
    Tensor tensor(static_cast<DType>(parts.dtypeNumber), Shape(std::span(parts.shape)));
    if (tensor.dtype() == DType::String) {
        auto target = tensor.mutableValues<std::string>().begin();
        for (const py::handle text : parts.elements)
            *target++ = take(call, text, As<std::string>());
    } else if (tensor.size() > 0) {
        const BufferView view(parts.elements, PyBUF_SIMPLE);
        std::memcpy(tensor.mutableBytes().data(), view.data(), tensor.bytes().size());
    }
    return tensor;
}

py::object give(Call& call, const Tensor& tensor) {
    if (!tensor.hasValue())
        return py::none();
    const py::object shape = give(call, tensor.shape());
    if (tensor.dtype() == DType::String) {
        py::list texts;
        for (const std::string& text : tensor.values<std::string>())
            texts.append(py::bytes(text));
        return bridged(call, "make_text_array")(shape, texts);
    }
    py::object array = bridged(call, "make_array")(shape, static_cast<int>(tensor.dtype()));
    if (!tensor.bytes().empty()) {
        const BufferView view(array, PyBUF_WRITABLE);
        std::memcpy(view.data(), tensor.bytes().data(), tensor.bytes().size());
    }
    return array;
}

} // namespace flowstep::python

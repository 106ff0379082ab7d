#include "engine/graph/attr.h"

#include "engine/tensor/tensor_text.h"

namespace flowstep {
namespace {

std::string text(const Tensor& tensor) {
    return tensorText(tensor, tensor.shape(), 8);
}
std::string text(DType dtype) {
    return std::string(toString(dtype));
}
std::string text(const PartialShape& shape) {
    return toString(shape);
}

template <class Scalar>
std::string text(const Scalar& value) {
    return text(Tensor::scalar(value));
}

template <class Item>
std::string text(const std::vector<Item>& items) {
    std::string joined;
    for (const Item& item : items)
        joined += (joined.empty() ? "" : ", ") + text(item);
    return "[" + joined + "]";
}

} // namespace

std::string toString(const AttrValue& value) {
    return std::visit([](const auto& held) { return text(held); }, value);
}

Attr::Attr(std::string_view name, AttrValue value) : name(name), value(std::move(value)) {}
Attr::Attr(const Attr&) = default;
Attr::Attr(Attr&&) noexcept = default;
Attr& Attr::operator=(const Attr&) = default;
Attr& Attr::operator=(Attr&&) noexcept = default;
Attr::~Attr() = default;

Attrs::Attrs(std::initializer_list<Attr> attrs) : m_attrs(attrs) {}

const AttrValue* Attrs::find(std::string_view name) const {
    for (const Attr& attr : m_attrs)
        if (attr.name == name)
            return &attr.value;
    return nullptr;
}

void Attrs::set(std::string_view name, AttrValue value) {
    for (Attr& attr : m_attrs) {
        if (attr.name == name) {
            attr.value = std::move(value);
            return;
        }
    }
    m_attrs.emplace_back(name, std::move(value));
}

void Attrs::failOnMissing(std::string_view name) {
    fail(ErrorCode::InvalidArgument, "Attribute '{}' is missing, or of the wrong kind.", name);
}

} // namespace flowstep

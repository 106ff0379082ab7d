#include "engine/values/stored_attrs.h"

#include "engine/protocol/wire_bytes.h"

#include <algorithm>

namespace flowstep {
namespace {

template <class T>
const T& onlyOf(const std::vector<T>& list) {
    wire::requireWellFormed(list.size() == 1);
    return list.front();
}

DTypes dtypesOf(const Ints& numbers) {
    DTypes dtypes;
    for (const std::int64_t number : numbers) {
        dtypes.push_back(static_cast<DType>(number));
        wire::requireWellFormed(number == 0 || std::ranges::count(allDTypes(), dtypes.back()) > 0);
    }
    return dtypes;
}

Shapes shapesOf(const std::vector<StoredShape>& stored) {
    Shapes shapes;
    for (const auto& [shape] : stored) {
        wire::requireWellFormed(
            !shape.hasRank() ||
            std::ranges::all_of(shape.dims(), [](auto size) { return size >= unknownSize; }));
        shapes.push_back(shape);
    }
    return shapes;
}

AttrValue attrValueOf(const StoredAttr& attr, absl::FunctionRef<Tensor(const ValueRef&)> fetch) {
    switch (attr.kind) {
    case AttrKind::Bool:
        return onlyOf(attr.numbers) != 0;
    case AttrKind::Int:
        return onlyOf(attr.numbers);
    case AttrKind::Float:
        return onlyOf(attr.reals);
    case AttrKind::String:
        return onlyOf(attr.texts);
    case AttrKind::Type:
        return onlyOf(dtypesOf(attr.numbers));
    case AttrKind::Shape:
        return onlyOf(shapesOf(attr.shapes));
    case AttrKind::Tensor:
        return fetch(onlyOf(attr.tensors));
    case AttrKind::Ints:
        return attr.numbers;
    case AttrKind::Floats:
        return attr.reals;
    case AttrKind::Strings:
        return attr.texts;
    case AttrKind::Types:
        return dtypesOf(attr.numbers);
    case AttrKind::Shapes:
        return shapesOf(attr.shapes);
    }
    wire::failAsMalformed();
}

} // namespace

StoredAttr storedAttrOf(const Attr& attr, absl::FunctionRef<ValueRef(const Tensor&)> refer) {
    StoredAttr stored{attr.name, kindOf(attr.value)};
    const auto add = [&]<class T>(const T& element) {
        if constexpr (std::is_same_v<T, double>)
            stored.reals.push_back(element);
        else if constexpr (std::is_same_v<T, std::string>)
            stored.texts.push_back(element);
        else if constexpr (std::is_same_v<T, PartialShape>)
            stored.shapes.push_back({element});
        else if constexpr (std::is_same_v<T, Tensor>)
            stored.tensors.push_back(refer(element));
        else
            stored.numbers.push_back(static_cast<std::int64_t>(element));
    };
    std::visit(
        [&]<class T>(const T& value) {
            if constexpr (requires(T list) { list.emplace_back(); })
                std::ranges::for_each(value, add);
            else
                add(value);
        },
        attr.value);
    return stored;
}

Attrs attrsOf(const NodeDefinition& node, absl::FunctionRef<Tensor(const ValueRef&)> fetch) {
    Attrs attrs;
    for (const StoredAttr& attr : node.attrs)
        attrs.set(attr.name, attrValueOf(attr, fetch));
    return attrs;
}

} // namespace flowstep

#include "engine/formats/attr_proto.h"

#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/signature.h"

#include <algorithm>
#include <array>
#include <set>

namespace flowstep::formats {
namespace {

/// Up to this version of the format, a placeholder's empty shape means that it is unknown.
constexpr int lastVersionWithoutScalarPlaceholders = 21;

template <class List, class Items, class Decode>
List decodeEach(const Items& items, Decode decode) {
    List list;
    for (const auto& item : items)
        list.push_back(decode(item));
    return list;
}

/// An empty list does not tell its kind, so that comes from the op.
AttrValue decodeList(const proto::AttrValue::ListValue& list, AttrKind kind) {
    if (list.s_size() > 0 || kind == AttrKind::Strings)
        return Strings(list.s().begin(), list.s().end());
    if (list.f_size() > 0 || kind == AttrKind::Floats)
        return Floats(list.f().begin(), list.f().end());
    if (list.type_size() > 0 || kind == AttrKind::Types)
        return decodeEach<DTypes>(list.type(), decodeDType);
    if (list.shape_size() > 0 || kind == AttrKind::Shapes)
        return decodeEach<Shapes>(list.shape(), decodeShape);
    return Ints(list.i().begin(), list.i().end());
}

/// Attributes that later TensorFlows have added, and that only steer how fast or where an op runs.
bool isLaterHint(std::string_view name) {
    constexpr std::string_view hints[]{"algorithm",
                                       "use_default_device",
                                       "log_warning",
                                       "cpu_budget",
                                       "deterministic",
                                       "parallel_copy",
                                       "slack_period",
                                       "use_unbounded_threadpool",
                                       "allowed_devices",
                                       "buffer_size_min",
                                       "debug_name",
                                       "force_synchronous",
                                       "grad_a",
                                       "grad_b",
                                       "grad_x",
                                       "grad_y",
                                       "is_files",
                                       "legacy_autotune",
                                       "metadata",
                                       "ram_budget",
                                       "replicate_on_split"};
    return std::ranges::count(hints, name) > 0;
}

/// Whether it is an attribute of a later TensorFlow, with a value at which its op is 1.14's.
bool isLaterDefault(const proto::NodeDef& node, const std::string& name) {
    const proto::AttrValue& value = attrOf(node, name);
    if (name == "exponential_avg_factor")
        return value.f() == 1 ||
               (node.attr().count("is_training") > 0 && !attrOf(node, "is_training").b());
    if (name == "incompatible_shape_error")
        return value.b();
    if (name == "allow_missing_files" || name == "multiply_linear_by_lr" ||
        name == "sparse_gradient" || name == "validate_shape")
        return !value.b();
    if (name == "offset")
        return value.i() == 0;
    if (name == "explicit_paddings")
        return value.list().i_size() == 0;
    if (name == "bad_indices_policy")
        return value.s() != "IGNORE";
    if (name == "index_type" || name == "shape_type" || name == "Tk" || name == "Tsegmentids")
        return value.type() == proto::DT_INT32;
    return name == "T_threshold" && value.type() == proto::DT_FLOAT;
}

void refuseUnknownAttrs(const proto::NodeDef& node, const OpType& op) {
    std::set<std::string_view> unknown;
    for (const auto& [name, value] : node.attr())
        // A name with an underscore is a note for TensorFlow's tools.
        if (!name.starts_with('_') && op.findAttr(name) == nullptr && !isLaterHint(name) &&
            !isLaterDefault(node, name) &&
            !(name == calleeAttr && (op.type == "IdentityN" || op.type == "NoOp")))
            unknown.insert(name);
    if (!unknown.empty())
        fail(ErrorCode::Unimplemented,
             "Flowstep cannot honour its attribute '{}', which {} lacks in TensorFlow 1.14.",
             *unknown.begin(), node.op());
}

struct AttrEncoder {
    void operator()(bool value) const { message.set_b(value); }
    void operator()(std::int64_t value) const { message.set_i(value); }
    void operator()(double value) const { message.set_f(static_cast<float>(value)); }
    void operator()(const std::string& value) const { message.set_s(value); }
    void operator()(DType value) const { message.set_type(static_cast<proto::DataType>(value)); }
    void operator()(const PartialShape& value) const {
        encodeShape(value, *message.mutable_shape());
    }
    void operator()(const Tensor& value) const { encodeTensor(value, *message.mutable_tensor()); }
    void operator()(const Ints& values) const {
        message.mutable_list()->mutable_i()->Add(values.begin(), values.end());
    }
    void operator()(const Floats& values) const {
        message.mutable_list()->mutable_f()->Add(values.begin(), values.end());
    }
    void operator()(const Strings& values) const {
        message.mutable_list()->mutable_s()->Add(values.begin(), values.end());
    }
    void operator()(const DTypes& values) const {
        auto& list = *message.mutable_list();
        for (const DType value : values)
            list.add_type(static_cast<proto::DataType>(value));
    }
    void operator()(const Shapes& values) const {
        auto& list = *message.mutable_list();
        for (const PartialShape& value : values)
            encodeShape(value, *list.add_shape());
    }

    proto::AttrValue& message;
};

} // namespace

void encodeAttr(const AttrValue& value, proto::AttrValue& message) {
    std::visit(AttrEncoder{message}, value);
}

const proto::AttrValue& attrOf(const proto::NodeDef& node, const std::string& name) {
    const auto found = node.attr().find(name);
    return found != node.attr().end() ? found->second : proto::AttrValue::default_instance();
}

std::optional<AttrValue> decodeAttr(const proto::AttrValue& value, AttrKind kind) {
    switch (value.value_case()) {
    case proto::AttrValue::kB:
        return value.b();
    case proto::AttrValue::kI:
        return value.i();
    case proto::AttrValue::kF:
        return static_cast<double>(value.f());
    case proto::AttrValue::kS:
        return value.s();
    case proto::AttrValue::kType:
        return decodeDType(value.type());
    case proto::AttrValue::kShape:
        return decodeShape(value.shape());
    case proto::AttrValue::kTensor:
        return decodeTensor(value.tensor());
    case proto::AttrValue::kList:
        return decodeList(value.list(), kind);
    case proto::AttrValue::kFunc:
        return value.func().name();
    default:
        return std::nullopt;
    }
}

Attrs decodeAttrs(const proto::NodeDef& node, const OpType& op, int producer) {
    refuseUnknownAttrs(node, op);
    return decodeDeclaredAttrs(node, op, producer);
}

Attrs decodeDeclaredAttrs(const proto::NodeDef& node, const OpType& op, int producer) {
    Attrs attrs;
    for (const AttrSpec& spec : op.attrs)
        if (auto value = decodeAttr(attrOf(node, spec.name), spec.kind))
            attrs.set(spec.name, std::move(*value));
    const auto* shape = std::get_if<PartialShape>(attrs.find("shape"));
    if (producer <= lastVersionWithoutScalarPlaceholders && node.op() == "Placeholder" &&
        shape != nullptr && shape->rank() == 0)
        attrs.set("shape", PartialShape());
    return attrs;
}

Shapes recordedShapes(const proto::NodeDef& node) {
    return decodeEach<Shapes>(attrOf(node, "_output_shapes").list().shape(), decodeShape);
}

} // namespace flowstep::formats

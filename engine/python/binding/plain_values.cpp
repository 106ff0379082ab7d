// Numbers, text, lists, dtypes, shapes and attributes.
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

template <std::size_t Kind = 0>
AttrValue takeAlternative(Call& call, py::handle object, std::size_t kind) {
    if constexpr (Kind + 1 < std::variant_size_v<AttrValue>)
        if (kind != Kind)
            return takeAlternative<Kind + 1>(call, object, kind);
    return fromPython<std::variant_alternative_t<Kind, AttrValue>>(call, object);
}

} // namespace

py::object bridged(const Call& call, const char* name) {
    py::object& function = call.host().bridge[name];
    if (!function)
        function = py::module_::import("tensorflow._api.bridge").attr(name);
    return function;
}

py::tuple itemsOf(py::handle object) {
    const bool isPlain = PyTuple_Check(object.ptr()) || PyList_Check(object.ptr());
    if (!isPlain && (PyUnicode_Check(object.ptr()) || !py::isinstance<py::iterable>(object)))
        refuse(object, "a list");
    return py::reinterpret_borrow<py::object>(object);
}

bool take(Call&, py::handle object, As<bool>) {
    return py::bool_(py::reinterpret_borrow<py::object>(object));
}

std::int64_t take(Call&, py::handle object, As<std::int64_t>) {
    if (PyFloat_Check(object.ptr())) { // Programs from Python 2 get their sizes by dividing.
        const double number = PyFloat_AsDouble(object.ptr());
        if (std::abs(number) < 0x1p62 && number == std::trunc(number))
            return static_cast<std::int64_t>(number);
    }
    if (PyIndex_Check(object.ptr()) == 0)
        refuse(object, "a whole number");
    const std::int64_t number = PyLong_AsLongLong(object.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr)
        throw py::error_already_set();
    return number;
}

int take(Call& call, py::handle object, As<int>) {
    const std::int64_t number = take(call, object, As<std::int64_t>());
    if (!std::in_range<int>(number))
        fail(ErrorCode::Value, "{} is too large here.", number);
    return static_cast<int>(number);
}

double take(Call&, py::handle object, As<double>) {
    const double number = PyFloat_AsDouble(object.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        refuse(object, "a plain number");
    }
    return number;
}

std::string take(Call&, py::handle object, As<std::string>) {
    if (PyBytes_Check(object.ptr()))
        return py::reinterpret_borrow<py::bytes>(object);
    if (!PyUnicode_Check(object.ptr()) && !py::hasattr(object, "__fspath__"))
        refuse(object, "a string");
    return py::str(object).attr("encode")("utf-8", "surrogateescape").cast<std::string>();
}

DType take(Call& call, py::handle object, As<DType>) {
    if (object.is_none())
        return DType::Invalid;
    return static_cast<DType>(bridged(call, "dtype_number")(object).cast<int>());
}

PartialShape take(Call& call, py::handle object, As<PartialShape>) {
    const auto sizes = fromPython<std::optional<Ints>>(call, bridged(call, "shape_sizes")(object));
    return sizes ? PartialShape(Dims(sizes->begin(), sizes->end())) : PartialShape();
}

AttrValue takeAttr(Call& call, py::handle object, AttrKind kind) {
    if (kind == AttrKind::Bool && !PyBool_Check(object.ptr()))
        refuse(object, "True or False");
    return takeAlternative(call, object, static_cast<std::size_t>(kind));
}

py::object give(Call&, bool value) {
    return py::bool_(value);
}

py::object give(Call&, std::int64_t value) {
    return py::int_(value);
}

py::object give(Call&, int value) {
    return py::int_(value);
}

py::object give(Call&, double value) {
    return py::float_(value);
}

py::object give(Call&, const std::string& text) {
    return py::reinterpret_steal<py::object>(
        PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

py::object give(Call&, const Bytes& bytes) {
    return py::bytes(bytes.data);
}

py::object give(Call& call, DType dtype) {
    if (dtype == DType::Invalid)
        return py::none();
    return bridged(call, "make_dtype")(static_cast<int>(dtype));
}

py::object give(Call& call, const PartialShape& shape) {
    return bridged(call,
                   "make_shape")(shape.hasRank() ? give(call, Shape(shape.dims())) : py::none());
}

py::object give(Call& call, const Shape& shape) {
    return toPython(call, Ints(shape.begin(), shape.end()));
}

py::object give(Call& call, const AttrValue& value) {
    return std::visit([&](const auto& content) { return toPython(call, content); }, value);
}

} // namespace flowstep::python

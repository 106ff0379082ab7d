#pragma once

#include "engine/graph/collections.h"
#include "engine/graph/gradient_context.h"
#include "engine/graph/variable.h"
#include "engine/python/binding/call.h"
#include "engine/python/binding/handle.h"
#include "engine/python/binding/python_type.h"

#include <type_traits>

// The engine's own value types to and from Python; conversion.h composes them.
namespace flowstep {

class RunError;

namespace python {

template <class T>
using As = std::type_identity<T>;

/// A string that Python sees as `bytes`.
struct Bytes {
    std::string data;
};

bool take(Call&, py::handle object, As<bool>);
std::int64_t take(Call&, py::handle object, As<std::int64_t>);
int take(Call& call, py::handle object, As<int>);
double take(Call&, py::handle object, As<double>);
/// From `str`, `bytes` or a path.
std::string take(Call&, py::handle object, As<std::string>);
/// None is Invalid.
DType take(Call& call, py::handle object, As<DType>);
PartialShape take(Call& call, py::handle object, As<PartialShape>);
/// From a NumPy array.
Tensor take(Call& call, py::handle object, As<Tensor>);
/// None is null. Whatever else is no tensor yet becomes one.
Output take(Call& call, py::handle object, As<Output>);
Operand take(Call& call, py::handle object, As<Operand>);
Gradient take(Call& call, py::handle object, As<Gradient>);
/// From an op, or a tensor or variable that it makes.
const Node& take(Call& call, py::handle object, As<Node>);
const Variable& take(Call& call, py::handle object, As<Variable>);
Graph& take(Call& call, py::handle object, As<Graph>);
AttrValue takeAttr(Call& call, py::handle object, AttrKind kind);

py::object give(Call&, bool value);
py::object give(Call&, std::int64_t value);
py::object give(Call&, int value);
py::object give(Call&, double value);
py::object give(Call&, const std::string& text);
py::object give(Call&, const Bytes& bytes);
py::object give(Call& call, DType dtype);
py::object give(Call& call, const PartialShape& shape);
/// A list of sizes.
py::object give(Call& call, const Shape& shape);
/// A NumPy array of its own, or None.
py::object give(Call& call, const Tensor& tensor);
py::object give(Call& call, Output output);
/// A literal stays a plain value.
py::object give(Call& call, const Operand& operand);
py::object give(Call& call, const Gradient& gradient);
py::object give(Call& call, const Node& node);
py::object give(Call& call, const Variable& variable);
py::object give(Call& call, const Graph& graph);
py::object give(Call& call, const AttrValue& value);
/// The exception that a program sees.
py::object give(Call& call, const RunError& error);

/// The types above as the stub writes them. stub.cpp defines the names that start with `_`.
template <class T>
inline constexpr Annotation annotationOf{};
template <>
inline constexpr Annotation annotationOf<bool>{"bool", "bool"};
template <>
inline constexpr Annotation annotationOf<int>{"int", "int"};
template <>
inline constexpr Annotation annotationOf<std::int64_t>{"int", "int"};
template <>
inline constexpr Annotation annotationOf<double>{"float", "float"};
template <>
inline constexpr Annotation annotationOf<std::string>{"_Text", "str"};
template <>
inline constexpr Annotation annotationOf<Bytes>{.given = "bytes"};
template <>
inline constexpr Annotation annotationOf<DType>{"_DTypeLike | None", "dtypes.DType"};
template <>
inline constexpr Annotation annotationOf<PartialShape>{"_ShapeLike | None", "shapes.TensorShape"};
template <>
inline constexpr Annotation annotationOf<Tensor>{"_ArrayLike", "np.ndarray"};
template <>
inline constexpr Annotation annotationOf<Output>{"_TensorLike", "tensors.Tensor"};
template <>
inline constexpr Annotation annotationOf<Operand>{"_TensorLike", "_TensorLike"};
template <>
inline constexpr Annotation annotationOf<Gradient>{"_TensorLike | None",
                                                   "tensors.Tensor | tensors.IndexedSlices | None"};
template <>
inline constexpr Annotation annotationOf<Node>{"tensors.Operation | tensors.TensorLike",
                                               "tensors.Operation"};
template <>
inline constexpr Annotation annotationOf<Variable>{"variable_objects.Variable",
                                                   "variable_objects.Variable"};
template <>
inline constexpr Annotation annotationOf<Graph>{"graphs.Graph", "graphs.Graph"};
template <>
inline constexpr Annotation annotationOf<AttrValue>{.given = "_AttrValue"};
template <>
inline constexpr Annotation annotationOf<RunError>{.given = "Exception"};

/// Makes an object that the program created the one that stands for the graph.
void adoptGraph(Host& host, Graph& graph, const py::object& wrapper);

} // namespace python
} // namespace flowstep

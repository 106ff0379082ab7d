#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

#include <pybind11/numpy.h>

#include <array>

// Lets flowstep_host/newer_numpy.py change the operands of NumPy's operators. Python code cannot
// replace those, as they belong to built-in types.
namespace flowstep::python {
namespace {

struct NumberOperator {
    binaryfunc PyNumberMethods::*slot;
    binaryfunc apply;
};

const std::array numberOperators{
    NumberOperator{&PyNumberMethods::nb_add, PyNumber_Add},
    NumberOperator{&PyNumberMethods::nb_subtract, PyNumber_Subtract},
    NumberOperator{&PyNumberMethods::nb_multiply, PyNumber_Multiply},
    NumberOperator{&PyNumberMethods::nb_true_divide, PyNumber_TrueDivide},
    NumberOperator{&PyNumberMethods::nb_floor_divide, PyNumber_FloorDivide},
    NumberOperator{&PyNumberMethods::nb_remainder, PyNumber_Remainder},
    NumberOperator{&PyNumberMethods::nb_lshift, PyNumber_Lshift}};

struct InterceptedType {
    PyTypeObject* type = nullptr;
    bool isNarrow = false;
    PyNumberMethods numbers{};
    richcmpfunc compare = nullptr;
};

/// The array's type comes first. A slot is a bare function, so it can find these nowhere else.
std::array<InterceptedType, 13> interceptedTypes;
PyObject* operandAdapter = nullptr;

struct OperandKind {
    bool isKnown = false;
    bool isPlain = false; ///< One of Python's own numbers.
    bool isScalar = false;
    bool isNarrow = false; ///< It has less than 64 bits.
    bool isReal = false;
};

OperandKind kindOfOperand(PyObject* operand) {
    if (PyFloat_CheckExact(operand) || PyLong_CheckExact(operand))
        return {.isKnown = true,
                .isPlain = true,
                .isScalar = true,
                .isReal = PyFloat_CheckExact(operand) != 0};
    if (Py_TYPE(operand) == interceptedTypes[0].type) {
        const auto array = py::reinterpret_borrow<py::array>(operand);
        const char kind = array.dtype().kind();
        return {.isKnown = kind == 'f' || kind == 'i' || kind == 'u',
                .isScalar = array.ndim() == 0,
                .isNarrow = array.itemsize() < 8};
    }
    for (const InterceptedType& scalar : interceptedTypes)
        if (Py_TYPE(operand) == scalar.type)
            return {.isKnown = true, .isScalar = true, .isNarrow = scalar.isNarrow};
    return {};
}

/// Most operations are the same in both versions, and do not pay for a call of Python.
bool mayPromoteOtherwise(PyObject* left, PyObject* right) {
    const OperandKind one = kindOfOperand(left);
    const OperandKind other = kindOfOperand(right);
    const auto isArrayAndPlainReal = [](const OperandKind& array, const OperandKind& number) {
        return !array.isScalar && number.isPlain && number.isReal;
    };
    return one.isKnown && other.isKnown && (one.isNarrow || other.isNarrow) &&
           (one.isScalar != other.isScalar || one.isPlain || other.isPlain) &&
           !isArrayAndPlainReal(one, other) && !isArrayAndPlainReal(other, one);
}

PyObject* withAdapted(PyObject* left, PyObject* right, auto original, auto applyAnew) {
    if (!mayPromoteOtherwise(left, right))
        return original(left, right);
    const auto pair = py::reinterpret_steal<py::object>(
        PyObject_CallFunctionObjArgs(operandAdapter, left, right, nullptr));
    return !pair ? nullptr
           : pair.is_none()
               ? original(left, right)
               : applyAnew(PyTuple_GetItem(pair.ptr(), 0), PyTuple_GetItem(pair.ptr(), 1));
}

template <std::size_t type, std::size_t index>
PyObject* adaptedOperator(PyObject* left, PyObject* right) {
    const NumberOperator& operation = numberOperators[index];
    return withAdapted(left, right, interceptedTypes[type].numbers.*operation.slot,
                       operation.apply);
}

template <std::size_t type>
PyObject* adaptedPower(PyObject* base, PyObject* exponent, PyObject* modulus) {
    return withAdapted(
        base, exponent,
        [=](PyObject* x, PyObject* y) {
            return interceptedTypes[type].numbers.nb_power(x, y, modulus);
        },
        [=](PyObject* x, PyObject* y) { return PyNumber_Power(x, y, modulus); });
}

template <std::size_t type>
PyObject* adaptedComparison(PyObject* left, PyObject* right, int relation) {
    return withAdapted(
        left, right,
        [=](PyObject* x, PyObject* y) { return interceptedTypes[type].compare(x, y, relation); },
        [=](PyObject* x, PyObject* y) { return PyObject_RichCompare(x, y, relation); });
}

template <std::size_t place, std::size_t... indices>
void interceptType(const py::object& typeObject, std::index_sequence<indices...> /*operators*/) {
    auto* type = reinterpret_cast<PyTypeObject*>(typeObject.ptr());
    interceptedTypes[place] = {type, place > 0 && py::dtype::from_args(typeObject).itemsize() < 8,
                               *type->tp_as_number, type->tp_richcompare};
    ((type->tp_as_number->*numberOperators[indices].slot = adaptedOperator<place, indices>), ...);
    type->tp_as_number->nb_power = adaptedPower<place>;
    type->tp_richcompare = adaptedComparison<place>;
}

/// NumPy 1 made a number of any array with one element, whatever its rank.
template <unaryfunc PyNumberMethods::*slot>
PyObject* convertedSingle(PyObject* operand) {
    const unaryfunc original = interceptedTypes[0].numbers.*slot;
    const auto array = py::reinterpret_borrow<py::array>(operand);
    if (array.ndim() == 0 || array.size() != 1)
        return original(operand);
    const auto single = py::reinterpret_steal<py::object>(PyObject_CallMethod(
        reinterpret_cast<PyObject*>(interceptedTypes[0].type), "reshape", "O()", operand));
    return single ? original(single.ptr()) : nullptr;
}

/// `adapt` gives two other operands, or None.
void interceptOperators(const std::vector<py::object>& types, const py::object& adapt) {
    require(operandAdapter == nullptr && types.size() == interceptedTypes.size() &&
                std::ranges::all_of(
                    types, [](const py::object& type) { return PyType_Check(type.ptr()); }),
            "This takes NumPy's array type and its real scalar types, once.");
    operandAdapter = adapt.inc_ref().ptr();
    [&]<std::size_t... places>(std::index_sequence<places...>) {
        (interceptType<places>(types[places], std::make_index_sequence<numberOperators.size()>()),
         ...);
    }(std::make_index_sequence<interceptedTypes.size()>());
    PyNumberMethods& ofArrays = *interceptedTypes[0].type->tp_as_number;
    ofArrays.nb_float = convertedSingle<&PyNumberMethods::nb_float>;
    ofArrays.nb_int = convertedSingle<&PyNumberMethods::nb_int>;
}

void addMethod(const py::object& type, const std::string& name, const py::object& method) {
    require(PyType_Check(type.ptr()), "That is no type.");
    auto* raw = reinterpret_cast<PyTypeObject*>(type.ptr());
    py::reinterpret_borrow<py::dict>(raw->tp_dict)[py::str(name)] = method;
    PyType_Modified(raw);
}

void renameBool(const py::object& type) {
    require(type.is(py::dtype::of<bool>().attr("type")), "That is not NumPy's bool.");
    reinterpret_cast<PyTypeObject*>(type.ptr())->tp_name = "numpy.bool_";
}

} // namespace

void bindNumPy(Api& api) {
    api.def("rename_bool", renameBool);
    api.def("intercept_operators", interceptOperators);
    api.def("add_method", addMethod);
}

} // namespace flowstep::python

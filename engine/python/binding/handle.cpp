#include "engine/python/binding/handle.h"

#include "engine/tensor/error.h"

namespace flowstep::python {
namespace {

constexpr const char* capsuleName = "flowstep";

std::any* contentOfCapsule(PyObject* capsule) {
    if (PyCapsule_IsValid(capsule, capsuleName) == 0)
        return nullptr;
    return static_cast<std::any*>(PyCapsule_GetPointer(capsule, capsuleName));
}

} // namespace

py::object makeHandle(std::any value) {
    return py::reinterpret_steal<py::object>(
        PyCapsule_New(new std::any(std::move(value)), capsuleName,
                      [](PyObject* capsule) { delete contentOfCapsule(capsule); }));
}

std::any* contentOf(py::handle object) {
    if (PyCapsule_CheckExact(object.ptr()))
        return contentOfCapsule(object.ptr());
    if (PyType_HasFeature(Py_TYPE(object.ptr()), Py_TPFLAGS_HEAPTYPE) == 0)
        return nullptr;
    static const py::handle name = PyUnicode_InternFromString("_handle");
    return contentOfCapsule(py::getattr(object, name, py::none()).ptr());
}

void refuse(py::handle object, std::string_view wanted) {
    const auto text = py::module_::import("reprlib").attr("repr")(object).cast<std::string>();
    fail(ErrorCode::Type, "Expected {}, but got {} of type {}.", wanted, text,
         Py_TYPE(object.ptr())->tp_name);
}

} // namespace flowstep::python

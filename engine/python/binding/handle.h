#pragma once

#include <pybind11/pybind11.h>

#include <any>

namespace py = pybind11;

// A handle is a Python object that holds a C++ value, and is of no use to Python code but to be
// passed back. The package's objects keep theirs as `_handle`.
namespace flowstep::python {

/// Makes a node, an output or a variable cross as its bare handle, and not as its Python object.
template <class T>
struct Handle {
    T content;
};

py::object makeHandle(std::any value);
/// What a handle, or an object that has one, holds. Null for anything else.
std::any* contentOf(py::handle object);

template <class T>
T* heldBy(py::handle object) {
    return std::any_cast<T>(contentOf(object));
}

/// Fails with TypeError.
[[noreturn]] void refuse(py::handle object, std::string_view wanted);

} // namespace flowstep::python

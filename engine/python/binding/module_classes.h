#pragma once

#include "engine/python/binding/python_type.h"

#include <pybind11/pybind11.h>

#include <unordered_map>

namespace py = pybind11;

namespace flowstep::python {

/// The Python classes that stand for C++ structs and enums. A struct is a `SimpleNamespace` of its
/// own class, and an enum is an `enum.Enum`.
class ModuleClasses {
public:
    /// Gives the module the classes that the type and its parts need, unless it has them.
    void add(const PythonType& type, const py::object& module);

    /// In the order of the type's fields. Fails with TypeError on an object of another class, and
    /// on one that lacks a field or has a spare one.
    std::vector<py::object> takeFields(const PythonType& type, py::handle object) const;
    py::object makeStruct(const PythonType& type, std::initializer_list<py::object> fields) const;

    /// Fails with TypeError unless the object is a member of that enum.
    int takeEnumValue(const PythonType& type, py::handle object) const;
    py::object enumMember(const PythonType& type, int value) const;

private:
    struct Class {
        py::object object;
        /// The names of a struct's fields, or the members of an enum by their values.
        std::vector<py::object> members;
    };

    static Class makeStructClass(const PythonType& type, const py::object& moduleName);
    static Class makeEnumClass(const PythonType& type, const py::object& moduleName);

    std::unordered_map<const PythonType*, Class> m_classes;
};

} // namespace flowstep::python

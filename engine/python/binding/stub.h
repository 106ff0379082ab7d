#pragma once

#include "engine/python/binding/python_type.h"

namespace flowstep::python {

struct NativeFunction {
    std::string name;
    const PythonType* result = nullptr;
    std::vector<const PythonType*> parameters;
    /// The names of the last parameters, which Python must pass by keyword.
    std::vector<std::string> keywords;
};

/// What the module has, apart from the classes that these mention.
struct ModuleContents {
    std::vector<NativeFunction> functions;
    /// The types that cross when C++ calls Python, and not in any of the functions.
    std::vector<const PythonType*> takenTypes;
    std::vector<const PythonType*> givenTypes;
    std::vector<std::string> integerConstants;
};

/// The text of `_flowstep.pyi`, by which mypy checks the package's calls of the module.
std::string stubOf(const ModuleContents& contents);

} // namespace flowstep::python

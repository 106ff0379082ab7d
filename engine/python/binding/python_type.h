#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace flowstep::python {

/// A type in Python's notation. The two differ where C++ takes more than it gives, as in
/// `Iterable[int]` and `list[int]`.
struct Annotation {
    std::string_view taken;
    std::string_view given;
};

/// How Python sees a C++ type. The module's classes and its stub are both made from these.
struct PythonType {
    enum class Kind : std::uint8_t { Plain, Function, Handle, Struct, Enum };

    Kind kind = Kind::Plain;
    /// Of a plain type. A `{}` in it stands for its one part.
    Annotation annotation;
    /// The item of a container, the fields of a struct, or a function's result and parameters.
    std::span<const PythonType* const> parts;
    /// Of a handle, a struct or an enum, each of which has a class in the module.
    const std::type_info* cppType = nullptr;
    /// The C++ names of the fields, or of the enumerators from 0 up, parted by commas.
    std::string_view members;

    /// "SubscriptKind" for `compose::Subscript::Kind`, and "SessionHandle" for a `Session`.
    std::string className() const;
    /// "is_trainable" for a field `isTrainable`, and "NEW_AXIS" for an enumerator `NewAxis`. A
    /// number that no enumerator has gets an empty name.
    std::vector<std::string> memberNames() const;
};

} // namespace flowstep::python

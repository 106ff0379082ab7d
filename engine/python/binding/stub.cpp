#include "engine/python/binding/stub.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <map>

namespace flowstep::python {
namespace {

/// It defines the names that the annotations of values.h use.
constexpr std::string_view preamble = R"(# Generated from engine/python/api. Do not edit it.
import builtins
import enum
import os
from typing import Callable, Iterable, Mapping, Protocol, Sequence, TypeVar, Union, final

import numpy as np

from tensorflow._api import dtypes, graphs, shapes, tensors, variable_objects

_Handle = TypeVar("_Handle", covariant=True)

class _Holder(Protocol[_Handle]):
    @property
    def _handle(self) -> _Handle: ...

_Text = Union[str, bytes, os.PathLike[str]]
_ArrayLike = Union[np.ndarray, np.generic, builtins.complex, str, bytes, Sequence[object]]
_TensorLike = Union[tensors.TensorLike, shapes.TensorShape, shapes.Dimension, _ArrayLike]
_DTypeLike = Union[dtypes.DType, np.dtype, type, str, int]
_ShapeLike = Union[shapes.TensorShape, Iterable[Union[int, shapes.Dimension, None]]]
_Scalar = Union[bool, int, float, str, dtypes.DType, shapes.TensorShape]
_AttrValue = Union[_Scalar, np.ndarray, list[_Scalar]]

def stub() -> str: ...
)";

enum class Direction : std::uint8_t { Taken, Given };

class StubWriter {
public:
    /// Also notes which classes the stub needs, and which way each crosses.
    std::string annotate(const PythonType& type, Direction direction);
    std::string declare(const NativeFunction& function);
    /// Call it last.
    std::string declareClasses();

private:
    struct ClassUse {
        const PythonType* type = nullptr;
        bool isTaken = false;
        bool isGiven = false;
    };

    std::string annotateCallback(const PythonType& type);
    std::string declareStruct(const std::string& name, const ClassUse& use);

    std::map<std::string, ClassUse> m_classes;
};

std::string StubWriter::annotate(const PythonType& type, Direction direction) {
    const bool isTaken = direction == Direction::Taken;
    if (type.kind == PythonType::Kind::Function)
        return annotateCallback(type);
    std::string part;
    for (const PythonType* each : type.parts)
        part = annotate(*each, direction);
    if (type.kind == PythonType::Kind::Plain)
        return fmt::format(fmt::runtime(isTaken ? type.annotation.taken : type.annotation.given),
                           part);

    const std::string name = type.className();
    ClassUse& use = m_classes.try_emplace(name, ClassUse{&type}).first->second;
    (isTaken ? use.isTaken : use.isGiven) = true;
    const bool takesHolder = isTaken && type.kind == PythonType::Kind::Handle;
    return takesHolder ? fmt::format("{0} | _Holder[{0}]", name) : name;
}

/// C++ gives the arguments of a Python function that it has taken, and takes the result.
std::string StubWriter::annotateCallback(const PythonType& type) {
    std::vector<std::string> parameters;
    for (const PythonType* parameter : type.parts.subspan(1))
        parameters.push_back(annotate(*parameter, Direction::Given));
    return fmt::format("Callable[[{}], {}] | None", absl::StrJoin(parameters, ", "),
                       annotate(*type.parts.front(), Direction::Taken));
}

std::string StubWriter::declare(const NativeFunction& function) {
    const std::size_t byPosition = function.parameters.size() - function.keywords.size();
    std::vector<std::string> parameters;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        if (index == byPosition)
            parameters.emplace_back("*");
        parameters.push_back(fmt::format("{}: {}",
                                         index < byPosition ? fmt::format("arg{}", index + 1)
                                                            : function.keywords[index - byPosition],
                                         annotate(*function.parameters[index], Direction::Taken)));
        if (index + 1 == byPosition)
            parameters.emplace_back("/");
    }
    return fmt::format("def {}({}) -> {}: ...\n", function.name, absl::StrJoin(parameters, ", "),
                       annotate(*function.result, Direction::Given));
}

/// Python can make a struct only if C++ takes it somewhere.
std::string StubWriter::declareStruct(const std::string& name, const ClassUse& use) {
    const std::vector<std::string> fields = use.type->memberNames();
    std::string text = fmt::format("class {}:\n", name);
    std::string parameters;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const PythonType& field = *use.type->parts[index];
        text += fmt::format("    {}: {}\n", fields[index],
                            annotate(field, use.isGiven ? Direction::Given : Direction::Taken));
        if (use.isTaken)
            parameters += fmt::format(", {}: {}", fields[index], annotate(field, Direction::Taken));
    }
    return use.isTaken
               ? text + fmt::format("    def __init__(self, *{}) -> None: ...\n", parameters)
               : text;
}

std::string declareEnum(const std::string& name, const PythonType& type) {
    const std::vector<std::string> members = type.memberNames();
    std::string text = fmt::format("class {}(enum.Enum):\n", name);
    for (std::size_t value = 0; value < members.size(); ++value)
        if (!members[value].empty())
            text += fmt::format("    {} = {}\n", members[value], value);
    return text;
}

std::string StubWriter::declareClasses() {
    std::string text;
    for (const auto& [name, use] : m_classes) {
        text += "\n@final\n";
        if (use.type->kind == PythonType::Kind::Struct)
            text += declareStruct(name, use);
        else if (use.type->kind == PythonType::Kind::Enum)
            text += declareEnum(name, *use.type);
        else
            text += fmt::format("class {}: ...\n", name);
    }
    return text;
}

} // namespace

std::string stubOf(const ModuleContents& contents) {
    StubWriter writer;
    std::string text(preamble);
    for (const std::string& name : contents.integerConstants)
        text += fmt::format("{}: int\n", name);
    for (const NativeFunction& function : contents.functions)
        text += writer.declare(function);
    for (const PythonType* type : contents.takenTypes)
        writer.annotate(*type, Direction::Taken);
    for (const PythonType* type : contents.givenTypes)
        writer.annotate(*type, Direction::Given);
    return text + writer.declareClasses();
}

} // namespace flowstep::python

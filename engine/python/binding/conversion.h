#pragma once

#include "engine/python/binding/module_classes.h"
#include "engine/python/binding/reflection.h"
#include "engine/python/binding/values.h"

#include <array>
#include <functional>
#include <map>

// How each kind of C++ type crosses to and from Python.
namespace flowstep::python {

/// Each has a `type`, which says how Python sees it, `take` from Python, and `give` to Python.
template <class T>
struct Converter;

template <class T>
decltype(auto) fromPython(Call& call, py::handle object) {
    return Converter<T>::take(call, object);
}

template <class T>
py::object toPython(Call& call, const T& value) {
    return Converter<T>::give(call, value);
}

template <class... Types>
inline constexpr std::array<const PythonType*, sizeof...(Types)> pythonTypes{
    &Converter<std::remove_cvref_t<Types>>::type...};

/// Specialise it for a plain struct that has an identity, and so must go as a handle.
template <class T>
inline constexpr bool goesAsHandle = std::is_class_v<T> && !std::is_aggregate_v<T>;

/// A class that has no other converter goes as a handle. Python keeps a copy of what it is given.
template <class T>
struct Converter {
    static_assert(goesAsHandle<T>, "Name the fields of this struct with PYTHON_STRUCT.");
    static constexpr PythonType type{.kind = PythonType::Kind::Handle, .cppType = &typeid(T)};

    static T& take(Call&, py::handle object) {
        const auto* held = heldBy<std::shared_ptr<T>>(object);
        if (held == nullptr)
            refuse(object, type.className());
        return **held;
    }
    static py::object give(Call&, const T& value) { return makeHandle(std::make_shared<T>(value)); }
};

template <class T>
struct Converter<std::shared_ptr<T>> {
    static constexpr const PythonType& type = Converter<T>::type;

    static py::object give(Call&, const std::shared_ptr<T>& value) { return makeHandle(value); }
};

/// For a handle to something that the runtime or a graph owns.
template <class T>
std::shared_ptr<T> borrowed(T& owned) {
    return {std::shared_ptr<void>(), &owned};
}

template <class T>
struct Converter<Handle<T>> {
    static constexpr PythonType type{.kind = PythonType::Kind::Handle,
                                     .cppType = &typeid(std::remove_pointer_t<T>)};

    static Handle<T> take(Call&, py::handle object) {
        const T* held = heldBy<T>(object);
        if (held == nullptr)
            refuse(object, type.className());
        return {*held};
    }
    static py::object give(Call&, const Handle<T>& handle) { return makeHandle(handle.content); }
};

/// The types of values.h.
template <class T>
    requires(!annotationOf<T>.given.empty())
struct Converter<T> {
    static constexpr PythonType type{.annotation = annotationOf<T>};

    static decltype(auto) take(Call& call, py::handle object) {
        return python::take(call, object, As<T>());
    }
    static py::object give(Call& call, const T& value) { return python::give(call, value); }
};

template <>
struct Converter<std::string_view> : Converter<std::string> {};

template <>
struct Converter<void> {
    static constexpr PythonType type{.annotation = {"None", "None"}};
};

template <>
struct Converter<py::object> {
    static constexpr PythonType type{.annotation = {"object", "object"}};

    static py::object take(Call&, py::handle object) {
        return py::reinterpret_borrow<py::object>(object);
    }
    static py::object give(Call&, const py::object& object) { return object; }
};

template <class T>
struct Converter<std::optional<T>> {
    static constexpr PythonType type{.annotation = {"{} | None", "{} | None"},
                                     .parts = pythonTypes<T>};

    static std::optional<T> take(Call& call, py::handle object) {
        return object.is_none() ? std::nullopt : std::optional<T>(fromPython<T>(call, object));
    }
    static py::object give(Call& call, const std::optional<T>& value) {
        return value ? toPython(call, *value) : py::none();
    }
};

template <class T>
struct Converter<T*> {
    static constexpr PythonType type{.annotation = {"{} | None", "{} | None"},
                                     .parts = pythonTypes<T>};

    static T* take(Call& call, py::handle object) {
        return object.is_none() ? nullptr : &fromPython<std::remove_const_t<T>>(call, object);
    }
    static py::object give(Call& call, T* value) {
        return value != nullptr ? toPython(call, *value) : py::none();
    }
};

/// Fails with TypeError on a string, and on what cannot be gone through.
py::tuple itemsOf(py::handle object);

/// A list has no null items, unless they are optional.
template <class T>
struct Converter<std::vector<T>> {
    static constexpr PythonType type{.annotation = {"Iterable[{}]", "list[{}]"},
                                     .parts = pythonTypes<std::remove_pointer_t<T>>};

    static std::vector<T> take(Call& call, py::handle object) {
        std::vector<T> items;
        for (const py::handle item : itemsOf(object)) {
            if (std::is_same_v<T, Output> && item.is_none())
                Output::failOnNull();
            if (std::is_pointer_v<T> && item.is_none())
                refuse(item, "an op, a tensor or a variable");
            items.push_back(fromPython<T>(call, item));
        }
        return items;
    }
    static py::object give(Call& call, const std::vector<T>& values) {
        py::list items;
        for (const T& value : values)
            items.append(toPython(call, value));
        return items;
    }
};

template <class T>
struct Converter<std::map<std::string, T>> {
    static constexpr PythonType type{.annotation = {"Mapping[str, {}]", "dict[str, {}]"},
                                     .parts = pythonTypes<T>};

    static std::map<std::string, T> take(Call& call, py::handle object) {
        std::map<std::string, T> entries;
        for (const auto& [key, item] : py::dict(py::reinterpret_borrow<py::object>(object)))
            entries.emplace(fromPython<std::string>(call, key), fromPython<T>(call, item));
        return entries;
    }
    static py::object give(Call& call, const std::map<std::string, T>& values) {
        py::dict entries;
        for (const auto& [key, value] : values)
            entries[toPython(call, key)] = toPython(call, value);
        return entries;
    }
};

/// None is the empty function.
template <class Result, class... Parameters>
struct Converter<std::function<Result(Parameters...)>> {
    static constexpr PythonType type{.kind = PythonType::Kind::Function,
                                     .parts = pythonTypes<Result, Parameters...>};

    static std::function<Result(Parameters...)> take(Call& call, py::handle object) {
        if (object.is_none())
            return {};
        if (PyCallable_Check(object.ptr()) == 0)
            refuse(object, "a function");
        return [&host = call.host(), function = py::reinterpret_borrow<py::object>(object)](
                   Parameters... arguments) -> Result {
            Call inner(host);
            py::list given;
            (given.append(toPython(inner, arguments)), ...);
            return fromPython<Result>(inner, function(*given));
        };
    }
};

/// Every enumerator becomes a member of a Python enum, so there is no list to keep up.
template <class Enum>
    requires(std::is_enum_v<Enum> && annotationOf<Enum>.given.empty())
struct Converter<Enum> {
    static constexpr PythonType type{
        .kind = PythonType::Kind::Enum, .cppType = &typeid(Enum), .members = enumValues<Enum>()};

    static Enum take(Call& call, py::handle object) {
        return static_cast<Enum>(call.classes().takeEnumValue(type, object));
    }
    static py::object give(Call& call, Enum value) {
        return call.classes().enumMember(type, static_cast<int>(value));
    }
};

/// A value for a field that is about to be overwritten. An operand has no default.
template <class T>
T placeholder() {
    if constexpr (std::is_default_constructible_v<T>)
        return {};
    else if constexpr (std::is_same_v<T, Operand>)
        return Operand(0);
    else
        return []<class... Fields>(TypeList<Fields...>) {
            return T{placeholder<Fields>()...};
        }(decltype(NamedFields<T>::declaredTypes(std::declval<T>()))());
}

template <class Struct>
    requires requires { NamedFields<Struct>::fieldNames; }
struct Converter<Struct> {
    static constexpr PythonType type{
        .kind = PythonType::Kind::Struct,
        .parts =
            []<class... Fields>(TypeList<Fields...>) {
                return std::span(pythonTypes<Fields...>);
            }(decltype(std::declval<NamedFields<Struct>>().namedTypes())()),
        .cppType = &typeid(Struct),
        .members = NamedFields<Struct>::fieldNames};

    static Struct take(Call& call, py::handle object) {
        const std::vector<py::object> values = call.classes().takeFields(type, object);
        NamedFields<Struct> named{placeholder<Struct>()};
        named.withFields([&]<class... Fields>(Fields&... fields) {
            auto value = values.begin();
            ((fields = fromPython<Fields>(call, *value++)), ...);
        });
        return named;
    }
    static py::object give(Call& call, const Struct& value) {
        return NamedFields<Struct>{value}.withFields([&](const auto&... fields) {
            return call.classes().makeStruct(type, {toPython(call, fields)...});
        });
    }
};

} // namespace flowstep::python

#pragma once

#include "engine/protocol/fields.h"
#include "engine/python/binding/values.h"

#include <functional>
#include <map>

// How any type crosses to and from Python. Vectors are lists, maps are dicts, plain structs are
// tuples of all their fields, and a null or missing value is None. A list has no null items, unless
// they are optional. Other classes go as handles.
namespace flowstep::python {

template <class T, template <class...> class Template>
inline constexpr bool isInstance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isInstance<Template<Arguments...>, Template> = true;

/// Specialise it for a plain struct that has an identity, and so must go as a handle.
template <class T>
inline constexpr bool goesAsHandle = std::is_class_v<T> && !std::is_aggregate_v<T>;

/// Those that `take` has its own overload for. No conversion of the tag is possible.
template <class T>
concept Taken = requires(Call& call, py::handle object) { take(call, object, As<T>()); };

template <class T>
concept Given = Taken<T> || std::is_same_v<T, Bytes> || std::is_same_v<T, Shape> ||
                std::is_same_v<T, AttrValue> || std::is_same_v<T, RunError>;

template <class T>
decltype(auto) fromPython(Call& call, py::handle object);
template <class T>
py::object toPython(Call& call, const T& value);

/// Fails with TypeError unless it can be gone through, and has `size` items if that is given.
py::tuple itemsOf(py::handle object, std::optional<std::size_t> size = {});

/// A Python function as a C++ one. It is not handed the builder, whose graph is the default one.
template <class Result, class... Arguments>
struct Callback {
    Result operator()(Arguments... arguments) const {
        Call call(*host);
        py::list given;
        (add(call, given, arguments), ...);
        return fromPython<Result>(call, function(*given));
    }

    template <class T>
    static void add(Call& call, py::list& given, const T& argument) {
        if constexpr (std::is_same_v<T, Builder>)
            call.notice(&argument.graph()), call.builder();
        else
            given.append(toPython(call, argument));
    }

    Host* host;
    py::object function;
};

namespace detail {

template <class Record, class... Fields>
Record takeFields(Call& call, py::handle object, As<std::tuple<Fields...>>) {
    const py::tuple items = itemsOf(object, sizeof...(Fields));
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return Record{fromPython<Fields>(call, items[Index])...};
    }(std::index_sequence_for<Fields...>());
}

template <class Record>
auto fieldTypesOf(Record& record) {
    return visitFields(record, [](auto&... fields) {
        return As<std::tuple<std::remove_cvref_t<decltype(fields)>...>>();
    });
}

template <class Result, class... Arguments>
auto takeFunction(Call& call, py::handle object, As<std::function<Result(Arguments...)>>) {
    using Function = std::function<Result(Arguments...)>;
    if (const auto* own = heldBy<Function>(object))
        return *own;
    if (object.is_none())
        return Function();
    if (PyCallable_Check(object.ptr()) == 0)
        refuse(object, "a function");
    return Function(
        Callback<Result, Arguments...>{&call.host(), py::reinterpret_borrow<py::object>(object)});
}

template <class Result, class... Arguments>
py::object giveFunction(const std::function<Result(Arguments...)>& function) {
    if (const auto* callback = function.template target<Callback<Result, Arguments...>>())
        return callback->function;
    return function ? makeHandle(function) : py::none();
}

} // namespace detail

template <class T>
decltype(auto) fromPython(Call& call, py::handle object) {
    if constexpr (Taken<T>) {
        return take(call, object, As<T>());
    } else if constexpr (std::is_same_v<T, py::object>) {
        return py::reinterpret_borrow<py::object>(object);
    } else if constexpr (std::is_same_v<T, std::string_view>) {
        return take(call, object, As<std::string>());
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(take(call, object, As<int>()));
    } else if constexpr (std::is_pointer_v<T>) {
        using Target = std::remove_cv_t<std::remove_pointer_t<T>>;
        return object.is_none() ? nullptr : &fromPython<Target>(call, object);
    } else if constexpr (isInstance<T, std::optional>) {
        return object.is_none() ? T() : T(fromPython<typename T::value_type>(call, object));
    } else if constexpr (isInstance<T, std::vector>) {
        T items;
        using Item = typename T::value_type;
        for (const py::handle item : itemsOf(object)) {
            if (std::is_same_v<Item, Output> && item.is_none())
                Output::failOnNull();
            if (std::is_pointer_v<Item> && item.is_none())
                refuse(item, "an op, a tensor or a variable");
            items.push_back(fromPython<Item>(call, item));
        }
        return T(std::move(items));
    } else if constexpr (isInstance<T, std::map>) {
        T entries;
        for (const auto& [key, item] : py::dict(py::reinterpret_borrow<py::object>(object)))
            entries.emplace(fromPython<typename T::key_type>(call, key),
                            fromPython<typename T::mapped_type>(call, item));
        return T(std::move(entries));
    } else if constexpr (isInstance<T, std::tuple>) {
        return detail::takeFields<T>(call, object, As<T>());
    } else if constexpr (isInstance<T, std::function>) {
        return detail::takeFunction(call, object, As<T>());
    } else if constexpr (goesAsHandle<T>) {
        const auto* held = heldBy<std::shared_ptr<T>>(object);
        if (held == nullptr)
            refuse(object, "another kind of object");
        return **held;
    } else {
        using Fields = decltype(detail::fieldTypesOf(std::declval<T&>()));
        return detail::takeFields<T>(call, object, Fields());
    }
}

template <class T>
py::object toPython(Call& call, const T& value) {
    const auto tupleOf = [&](const auto&... fields) {
        return py::make_tuple(toPython(call, fields)...);
    };
    if constexpr (Given<T>) {
        return give(call, value);
    } else if constexpr (std::is_base_of_v<py::object, T>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return py::int_(static_cast<int>(value));
    } else if constexpr (isInstance<T, std::shared_ptr>) {
        return makeHandle(value);
    } else if constexpr (std::is_pointer_v<T> || isInstance<T, std::optional>) {
        return value ? toPython(call, *value) : py::none();
    } else if constexpr (isInstance<T, std::vector>) {
        py::list items;
        for (const auto& item : value)
            items.append(toPython(call, item));
        return items;
    } else if constexpr (isInstance<T, std::map>) {
        py::dict entries;
        for (const auto& [key, item] : value)
            entries[toPython(call, key)] = toPython(call, item);
        return entries;
    } else if constexpr (isInstance<T, std::tuple>) {
        return std::apply(tupleOf, value);
    } else if constexpr (isInstance<T, std::function>) {
        return detail::giveFunction(value);
    } else if constexpr (goesAsHandle<T>) {
        return makeHandle(std::make_shared<T>(value));
    } else {
        return visitFields(value, tupleOf);
    }
}

/// For a handle to something that the runtime or a graph owns.
template <class T>
std::shared_ptr<T> borrowed(T& owned) {
    return {std::shared_ptr<void>(), &owned};
}

} // namespace flowstep::python

#pragma once

#include "engine/python/binding/conversion.h"
#include "engine/python/binding/stub.h"

namespace flowstep::python {

/// Makes C++ functions callable from Python. Parameters of the types `Builder&`, `Scheduler&`,
/// `Host&` and `Call&` are supplied, and Python passes the others; see conversion.h. The structs
/// and enums among them become classes of the module. An Error becomes the exception that
/// TensorFlow would raise.
class Api {
public:
    Api(Host& host, py::object module) : m_host(host), m_module(std::move(module)) {}

    /// `keywords` names the last parameters, as in "top left". Python must pass those by keyword,
    /// and the others by position.
    template <class Result, class... Parameters>
    void def(const char* name, Result (*function)(Parameters...), const char* keywords = "") {
        add(name, {typeOf<Result>(), typeOf<Parameters>()...}, keywords,
            reinterpret_cast<Erased>(function), &invoke<Result, Parameters...>);
    }

    /// For a lambda that captures nothing.
    template <class Lambda>
    void def(const char* name, Lambda lambda, const char* keywords = "") {
        def(name, +lambda, keywords);
    }

    /// For a method, or for reading a field. The object is the first argument.
    template <auto member>
    void def(const char* name) {
        defMember<member>(name, member);
    }

    /// Defines one function that reads a field, and one that sets it.
    template <class Object, auto field>
    void defProperty(const char* getter, const char* setter) {
        using Value = std::remove_cvref_t<decltype(std::declval<Object>().*field)>;
        def(getter, [](const Object& object) { return object.*field; });
        def(setter, [](Object& object, const Value& value) { object.*field = value; });
    }

    void defConstant(const char* name, int value);

    /// For the types that cross only when C++ calls Python.
    void defTypes(std::span<const PythonType* const> taken,
                  std::span<const PythonType* const> given);

    /// Defines `stub()`, which gives the text of `_flowstep.pyi` for all that was defined before.
    void defStub();

private:
    using Erased = void (*)();
    using Invoker = py::object (*)(Erased, Call&, PyObject* const*);

    template <class T>
    static constexpr bool isSupplied = std::is_same_v<T, Builder> || std::is_same_v<T, Scheduler> ||
                                       std::is_same_v<T, Host> || std::is_same_v<T, Call>;

    /// Null for a type that is supplied.
    template <class T>
    static constexpr const PythonType* typeOf() {
        if constexpr (isSupplied<std::remove_cvref_t<T>>)
            return nullptr;
        else
            return &Converter<std::remove_cvref_t<T>>::type;
    }

    /// Stands for a supplied parameter, until all others are converted and so the graph is known.
    struct Supplier {
        operator Builder&() const { return call.builder(); }
        operator Scheduler&() const { return call.scheduler(); }
        operator Host&() const { return call.host(); }
        operator Call&() const { return call; }
        Call& call;
    };

    template <class T>
    static decltype(auto) argument(Call& call, PyObject* const*& next) {
        if constexpr (isSupplied<T>)
            return Supplier{call};
        else
            return fromPython<T>(call, *next++);
    }

    /// Its constructor is called with braces, which evaluate the arguments from left to right.
    template <class Result, class... Parameters>
    struct Invocation {
        template <class... Arguments>
        Invocation(Erased erased, Call& call, Arguments&&... arguments) {
            const auto function = reinterpret_cast<Result (*)(Parameters...)>(erased);
            if constexpr (std::is_void_v<Result>)
                function(std::forward<Arguments>(arguments)...);
            else
                result = toPython(call, function(std::forward<Arguments>(arguments)...));
        }
        py::object result = py::none();
    };

    template <class Result, class... Parameters>
    static py::object invoke(Erased erased, Call& call, [[maybe_unused]] PyObject* const* next) {
        return Invocation<Result, Parameters...>{
            erased, call, argument<std::remove_cvref_t<Parameters>>(call, next)...}
            .result;
    }

    template <auto method, class Result, class Object, class... Parameters>
    void defMember(const char* name, Result (Object::*)(Parameters...)) {
        def(name, [](Object& object, Parameters... given) -> Result {
            return (object.*method)(std::forward<Parameters>(given)...);
        });
    }

    template <auto method, class Result, class Object, class... Parameters>
    void defMember(const char* name, Result (Object::*)(Parameters...) const) {
        def(name, [](const Object& object, Parameters... given) -> Result {
            return (object.*method)(std::forward<Parameters>(given)...);
        });
    }

    template <auto field, class Value, class Object>
        requires std::is_object_v<Value>
    void defMember(const char* name, Value Object::*) {
        def(name, [](const Object& object) { return object.*field; });
    }

    /// `signature` has the type of the result, and then those of the parameters.
    void add(const char* name, std::initializer_list<const PythonType*> signature,
             const char* keywords, Erased function, Invoker invoker);

    Host& m_host;
    py::object m_module;
    ModuleContents m_contents;
};

} // namespace flowstep::python

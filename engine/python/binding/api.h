#pragma once

#include "engine/python/binding/conversion.h"

namespace flowstep::python {

/// Makes C++ functions callable from Python, by position alone. Parameters of the types `Builder&`,
/// `Scheduler&`, `Host&` and `Call&` are supplied, and Python passes the others; see conversion.h.
/// An Error becomes the exception that TensorFlow would raise.
class Api {
public:
    Api(Host& host, py::object module) : m_host(host), m_module(std::move(module)) {}

    template <class Result, class... Parameters>
    void def(const char* name, Result (*function)(Parameters...)) {
        add(name, (0 + ... + int{!isSupplied<std::remove_cvref_t<Parameters>>}),
            reinterpret_cast<Erased>(function), &invoke<Result, Parameters...>);
    }

    /// For a lambda that captures nothing.
    template <class Lambda>
    void def(const char* name, Lambda lambda) {
        def(name, +lambda);
    }

    /// The object is the first argument.
    template <auto method>
    void def(const char* name) {
        defMethod<method>(name, method);
    }

private:
    using Erased = void (*)();
    using Invoker = py::object (*)(Erased, Call&, PyObject* const*);

    template <class T>
    static constexpr bool isSupplied = std::is_same_v<T, Builder> || std::is_same_v<T, Scheduler> ||
                                       std::is_same_v<T, Host> || std::is_same_v<T, Call>;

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
    void defMethod(const char* name, Result (Object::*)(Parameters...)) {
        def(name, [](Object& object, Parameters... given) -> Result {
            return (object.*method)(std::forward<Parameters>(given)...);
        });
    }

    template <auto method, class Result, class Object, class... Parameters>
    void defMethod(const char* name, Result (Object::*)(Parameters...) const) {
        def(name, [](const Object& object, Parameters... given) -> Result {
            return (object.*method)(std::forward<Parameters>(given)...);
        });
    }

    void add(const char* name, int arity, Erased function, Invoker invoker);

    Host& m_host;
    py::object m_module;
};

} // namespace flowstep::python

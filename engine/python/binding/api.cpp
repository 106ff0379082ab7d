#include "engine/python/binding/api.h"

#include "engine/python/host/host.h"
#include "engine/runtime/run.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

namespace flowstep::python {
namespace {

[[noreturn]] void raise(Host& host, const RunError& error) {
    Call call(host);
    const py::object exception = give(call, error);
    PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
    throw py::error_already_set();
}

/// The arguments that came by position, and then those of `keywords`.
py::tuple inOrder(const char* name, const std::vector<std::string>& keywords,
                  const py::args& byPosition, const py::kwargs& byKeyword) {
    const auto isGiven = [&](const std::string& keyword) { return byKeyword.contains(keyword); };
    if (byKeyword.size() != keywords.size() || !std::ranges::all_of(keywords, isGiven))
        fail(ErrorCode::Type, "{} needs exactly the keywords {}.", name,
             absl::StrJoin(keywords, ", "));
    py::list arguments(byPosition);
    for (const std::string& keyword : keywords)
        arguments.append(byKeyword[keyword.c_str()]);
    return arguments;
}

template <class Body>
py::object enterEngine(Host& host, const Body& body) {
    const PythonThreads::EngineCall inEngine(host.threads);
    try {
        return body();
    } catch (const RunError& error) {
        raise(host, error);
    } catch (const Error& error) {
        raise(host, {error, nullptr});
    }
}

} // namespace

void Api::add(const char* name, std::initializer_list<const PythonType*> signature,
              const char* keywords, Erased function, Invoker invoker) {
    if (py::hasattr(m_module, name))
        fail(ErrorCode::Internal, "Two native functions are named {}.", name);
    NativeFunction& declared = m_contents.functions.emplace_back(
        NativeFunction{.name = name,
                       .result = *signature.begin(),
                       .keywords = absl::StrSplit(keywords, ' ', absl::SkipEmpty())});
    m_host.classes.add(*declared.result, m_module);
    for (const PythonType* parameter : std::span(signature).subspan(1)) {
        if (parameter == nullptr)
            continue;
        declared.parameters.push_back(parameter);
        m_host.classes.add(*parameter, m_module);
    }

    Host& host = m_host;
    const auto callWith = [=, &host,
                           arity = declared.parameters.size()](const py::tuple& arguments) {
        if (arguments.size() != arity)
            fail(ErrorCode::Type, "{} takes {} arguments, not {}.", name, arity, arguments.size());
        Call call(host);
        return invoker(function, call, PySequence_Fast_ITEMS(arguments.ptr()));
    };
    // pybind11 makes a dict for each call of a function that takes keywords, so the others do not.
    if (declared.keywords.empty())
        m_module.attr(name) = py::cpp_function([=, &host](const py::args& arguments) {
            return enterEngine(host, [&] { return callWith(arguments); });
        });
    else
        m_module.attr(name) =
            py::cpp_function([=, &host, keywords = declared.keywords](const py::args& byPosition,
                                                                      const py::kwargs& byKeyword) {
                return enterEngine(
                    host, [&] { return callWith(inOrder(name, keywords, byPosition, byKeyword)); });
            });
}

void Api::defConstant(const char* name, int value) {
    m_module.attr(name) = value;
    m_contents.integerConstants.emplace_back(name);
}

void Api::defTypes(std::span<const PythonType* const> taken,
                   std::span<const PythonType* const> given) {
    for (const PythonType* type : taken) {
        m_host.classes.add(*type, m_module);
        m_contents.takenTypes.push_back(type);
    }
    for (const PythonType* type : given) {
        m_host.classes.add(*type, m_module);
        m_contents.givenTypes.push_back(type);
    }
}

void Api::defStub() {
    m_module.attr("stub") =
        py::cpp_function([contents = std::move(m_contents)] { return stubOf(contents); });
}

} // namespace flowstep::python

#include "engine/python/binding/api.h"

#include "engine/python/host/host.h"
#include "engine/runtime/run.h"

namespace flowstep::python {
namespace {

[[noreturn]] void raise(Host& host, const RunError& error) {
    Call call(host);
    const py::object exception = give(call, error);
    PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
    throw py::error_already_set();
}

} // namespace

py::tuple itemsOf(py::handle object, std::optional<std::size_t> size) {
    const bool isPlain = PyTuple_Check(object.ptr()) || PyList_Check(object.ptr());
    if (!isPlain && (PyUnicode_Check(object.ptr()) || !py::isinstance<py::iterable>(object)))
        refuse(object, "a list");
    py::tuple items(py::reinterpret_borrow<py::object>(object));
    if (size && items.size() != *size)
        refuse(object, fmt::format("{} values", *size));
    return items;
}

void Api::add(const char* name, int arity, Erased function, Invoker invoker) {
    if (py::hasattr(m_module, name))
        fail(ErrorCode::Internal, "Two native functions are named {}.", name);
    Host& host = m_host;
    m_module.attr(name) = py::cpp_function([=, &host](const py::args& arguments) {
        host.threads.claimTurn();
        try {
            if (arguments.size() != arity)
                fail(ErrorCode::Type, "{} takes {} arguments, not {}.", name, arity,
                     arguments.size());
            Call call(host);
            return invoker(function, call, PySequence_Fast_ITEMS(arguments.ptr()));
        } catch (const RunError& error) {
            raise(host, error);
        } catch (const Error& error) {
            raise(host, {error, nullptr});
        }
    });
}

} // namespace flowstep::python

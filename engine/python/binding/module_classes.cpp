#include "engine/python/binding/module_classes.h"

#include "engine/python/binding/handle.h"
#include "engine/tensor/error.h"

#include <absl/strings/str_join.h>

namespace flowstep::python {
namespace {

/// A struct's fields are the entries of its `__dict__`.
py::dict fieldsOf(py::handle object) {
    return py::reinterpret_steal<py::dict>(PyObject_GenericGetDict(object.ptr(), nullptr));
}

[[noreturn]] void refuseFields(const PythonType& type, const py::dict& fields) {
    const std::vector<std::string> names = type.memberNames();
    for (const auto& field : fields)
        if (const std::string name = py::str(field.first); std::ranges::count(names, name) == 0)
            fail(ErrorCode::Type, "{} has no field '{}'. Its fields are {}.", type.className(),
                 name, absl::StrJoin(names, ", "));
    const auto isMissing = [&](const std::string& name) { return !fields.contains(name); };
    fail(ErrorCode::Type, "{} needs its field '{}'.", type.className(),
         *std::ranges::find_if(names, isMissing));
}

} // namespace

void ModuleClasses::add(const PythonType& type, const py::object& module) {
    if (type.cppType != nullptr && m_classes.contains(&type))
        return;
    for (const PythonType* part : type.parts)
        add(*part, module);
    if (type.cppType == nullptr)
        return;

    const py::str name = type.className();
    if (py::hasattr(module, name))
        fail(ErrorCode::Internal, "Two native classes are named {}.", type.className());
    Class& made = m_classes[&type];
    if (type.kind == PythonType::Kind::Struct)
        made = makeStructClass(type, module.attr("__name__"));
    else if (type.kind == PythonType::Kind::Enum)
        made = makeEnumClass(type, module.attr("__name__"));
    else // Only mypy tells one kind of handle from another.
        made.object = py::type::of(makeHandle({}));
    module.attr(name) = made.object;
}

ModuleClasses::Class ModuleClasses::makeStructClass(const PythonType& type,
                                                    const py::object& moduleName) {
    const py::object base = py::module_::import("types").attr("SimpleNamespace");
    const py::dict body(py::arg("__module__") = moduleName, py::arg("__slots__") = py::tuple());
    Class made{py::type::of(base)(type.className(), py::make_tuple(base), body)};
    for (const std::string& name : type.memberNames())
        made.members.push_back(
            py::reinterpret_steal<py::object>(PyUnicode_InternFromString(name.c_str())));
    return made;
}

ModuleClasses::Class ModuleClasses::makeEnumClass(const PythonType& type,
                                                  const py::object& moduleName) {
    const std::vector<std::string> names = type.memberNames();
    const py::dict values;
    for (std::size_t value = 0; value < names.size(); ++value)
        if (!names[value].empty())
            values[py::str(names[value])] = value;
    Class made{py::module_::import("enum").attr("Enum")(type.className(), values,
                                                        py::arg("module") = moduleName)};
    for (const std::string& name : names)
        made.members.push_back(name.empty() ? py::object() : made.object.attr(name.c_str()));
    return made;
}

std::vector<py::object> ModuleClasses::takeFields(const PythonType& type, py::handle object) const {
    const Class& known = m_classes.at(&type);
    if (!py::type::handle_of(object).is(known.object))
        refuse(object, type.className());
    const py::dict fields = fieldsOf(object);
    std::vector<py::object> values;
    values.reserve(known.members.size());
    for (const py::object& name : known.members)
        if (PyObject* value = PyDict_GetItem(fields.ptr(), name.ptr()))
            values.push_back(py::reinterpret_borrow<py::object>(value));
    if (values.size() != known.members.size() || values.size() != fields.size())
        refuseFields(type, fields);
    return values;
}

py::object ModuleClasses::makeStruct(const PythonType& type,
                                     std::initializer_list<py::object> fields) const {
    const Class& known = m_classes.at(&type);
    py::object made = known.object();
    const py::dict entries = fieldsOf(made);
    auto name = known.members.begin();
    for (const py::object& value : fields)
        entries[*name++] = value;
    return made;
}

int ModuleClasses::takeEnumValue(const PythonType& type, py::handle object) const {
    const std::vector<py::object>& members = m_classes.at(&type).members;
    const auto found =
        std::ranges::find_if(members, [&](const py::object& member) { return member.is(object); });
    if (found == members.end())
        refuse(object, type.className());
    return static_cast<int>(found - members.begin());
}

py::object ModuleClasses::enumMember(const PythonType& type, int value) const {
    const py::object& member = m_classes.at(&type).members.at(value);
    if (!member)
        fail(ErrorCode::Value, "{} is no value of {}.", value, type.className());
    return member;
}

} // namespace flowstep::python

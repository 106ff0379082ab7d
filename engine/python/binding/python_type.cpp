#include "engine/python/binding/python_type.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <pybind11/pybind11.h>

namespace flowstep::python {
namespace {

std::string snakeCase(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        if (absl::ascii_isupper(letter) && !words.empty())
            words += '_';
        words += absl::ascii_tolower(letter);
    }
    return words;
}

/// The compiler writes an enumerator as "flowstep::Reuse::Auto", and another value as "(...)3".
std::string enumeratorName(std::string_view written) {
    if (written.starts_with('('))
        return {};
    return absl::AsciiStrToUpper(snakeCase(written.substr(written.rfind(':') + 1)));
}

} // namespace

std::string PythonType::className() const {
    std::string qualified = cppType->name();
    pybind11::detail::clean_type_id(qualified);
    const std::vector<std::string> path = absl::StrSplit(qualified, "::");
    std::string name;
    for (const std::string& part : path)
        if (absl::ascii_isupper(part.front())) // The names of namespaces are in lower case.
            name += part;
    return kind == Kind::Handle ? name + "Handle" : name;
}

std::vector<std::string> PythonType::memberNames() const {
    std::vector<std::string> names = absl::StrSplit(std::string(members), ", ");
    for (std::string& name : names)
        name = kind == Kind::Enum ? enumeratorName(name) : snakeCase(name);
    return names;
}

} // namespace flowstep::python

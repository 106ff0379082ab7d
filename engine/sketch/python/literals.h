#pragma once

#include "engine/graph/attr.h"

// Values as Python source. They may use the names `tf`, `np` and `base64`.
namespace flowstep::sketch::python {

std::string quoted(std::string_view text);
std::string literal(const AttrValue& value);
/// Gives a value that TensorFlow takes for that tensor, with its dtype and its shape.
std::string tensorLiteral(const Tensor& tensor);
/// `tf.get_variable` cannot tell the dtype of a plain list of bytes.
std::string initialValueLiteral(const Tensor& tensor);
/// The first arguments of `tf.constant`.
std::string constantArguments(const Tensor& tensor);

std::string commaSeparated(const Strings& items);
inline std::string listOf(const Strings& items) {
    return "[" + commaSeparated(items) + "]";
}

} // namespace flowstep::sketch::python

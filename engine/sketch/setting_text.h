#pragma once

#include "engine/graph/signature.h"

// Settings as the user reads and types them.
namespace flowstep::sketch {

/// All but a large or a complex tensor can be parsed back.
std::string settingText(const AttrValue& value);
/// `dtype` is for a tensor. Fails with InvalidArgument, naming the cause.
AttrValue parseSetting(const std::string& text, const AttrSpec& spec, DType dtype);
/// What to type, as in "[2, ?] or unknown".
std::string_view exampleFor(AttrKind kind);

/// An element in as few digits as give it back exactly.
std::string exactText(const Tensor& tensor, std::int64_t index);
/// Nested brackets round the texts that `element` gives.
std::string nestedText(const Tensor& tensor, std::string (*element)(const Tensor&, std::int64_t));

} // namespace flowstep::sketch

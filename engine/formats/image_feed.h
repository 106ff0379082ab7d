#pragma once

#include "engine/graph/node.h"

#include <optional>

namespace flowstep::formats {

/// The value of a feed that is written as a PNG or JPEG file, with an optional size and scaling
/// after it, as in "cat.jpg 224x224 -1..1". Nothing for any other text.
std::optional<Tensor> imageFeed(const std::string& text, Output tensor);
/// The text of a feed, without the size and scaling of a picture.
std::string withoutImageChoices(const std::string& text);

} // namespace flowstep::formats

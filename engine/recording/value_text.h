// Values in a few signs, for sentences, badges and slots. These texts are in no language.
#pragma once

#include "engine/protocol/value_summary.h"

namespace flowstep {

/// A small tensor by its elements. A large one by its type and shape, its NaNs and infinities, and
/// its range, as in "float32[32, 10] NaN×3 -4.2…7.1".
std::string briefText(const ValueSummary& value, int digits = 6);
/// One component as itself, several as a tuple.
std::string briefText(std::span<const ValueSummary> components, int digits = 6);

/// Whether `briefText` gives its elements.
bool isListed(const ValueSummary& value);

/// Its own, or those of its elements if the summary has them all. Null if they are not known.
std::shared_ptr<const Statistics> statisticsIn(const ValueSummary& value);

/// A whole number as it is, and any other with so many digits.
std::string numberText(double number, int digits);
/// Such as "-4.2…7.1", or one number if all are the same. Empty if there is none.
std::string rangeText(const Statistics& statistics, int digits = 3);
/// The Euclidean norm. Empty if it is not known, or if an element is not finite.
std::string normText(const ValueSummary& value);
/// Such as "NaN×3 inf×1". Empty if all elements are finite.
std::string nonFiniteText(const Statistics& statistics);
/// The histogram as a bar for each bin, from "▁" for an empty one to "▇". Empty if it would tell
/// nothing.
std::string histogramText(const Statistics& statistics);

/// Whether it is a path, or a name such as "img_0042.png", whose start it shares with many others.
bool isKnownByItsEnd(std::string_view text);

/// The string at that place of the summary, in at most about so many letters: text in quotes, a
/// path by its end, and anything else by its length.
std::string stringText(const ValueSummary& value, std::int64_t index, std::size_t mostLetters);

/// The first elements in nested brackets, with strings as `stringText` gives them. It is empty
/// where there is no value.
std::string valueText(const ValueSummary& value, std::int64_t limit = 6, int digits = 6);

} // namespace flowstep

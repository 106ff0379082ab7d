#pragma once

#include "engine/graph/attr.h"

namespace flowstep::formats {

/// The wanted features of a serialized Example or SequenceExample, in the order of their keys.
struct ExampleValues {
    /// Vectors of strings, float32 or int64; no value for a feature that is absent or has no kind.
    std::vector<Tensor> features;
    /// One such vector per step; nothing for a list that is absent.
    std::vector<std::optional<std::vector<Tensor>>> featureLists;
};

ExampleValues parseExample(const std::string& serialized, const Strings& featureKeys,
                           const Strings& listKeys = {});

/// The serialized Example that a text in protobuf's JSON spells out.
std::string exampleOfJson(const std::string& json);

} // namespace flowstep::formats

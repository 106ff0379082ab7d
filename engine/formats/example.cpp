#include "engine/formats/example.h"

#include "engine/formats/messages.h"
#include "engine/formats/proto/example.pb.h"
#include "engine/formats/repeated_field.h"

#include <google/protobuf/util/json_util.h>

namespace flowstep::formats {
namespace {

Tensor valuesOf(const proto::Feature& feature) {
    if (feature.has_bytes_list())
        return vectorOf(feature.bytes_list().value());
    if (feature.has_float_list())
        return vectorOf(feature.float_list().value());
    return feature.has_int64_list() ? vectorOf(feature.int64_list().value()) : Tensor();
}

} // namespace

ExampleValues parseExample(const std::string& serialized, const Strings& featureKeys,
                           const Strings& listKeys) {
    // An Example is, byte for byte, a SequenceExample that has only a context.
    const auto example = parsed<proto::SequenceExample>(serialized, "Example");
    ExampleValues values;
    const auto& features = example.context().feature();
    for (const std::string& key : featureKeys) {
        const auto found = features.find(key);
        values.features.push_back(found == features.end() ? Tensor() : valuesOf(found->second));
    }
    const auto& lists = example.feature_lists().feature_list();
    for (const std::string& key : listKeys) {
        auto& steps = values.featureLists.emplace_back();
        if (const auto found = lists.find(key); found != lists.end()) {
            steps.emplace();
            for (const proto::Feature& step : found->second.feature())
                steps->push_back(valuesOf(step));
        }
    }
    return values;
}

std::string exampleOfJson(const std::string& json) {
    proto::Example example;
    const auto status = google::protobuf::util::JsonStringToMessage(json, &example);
    require(status.ok(), "The text is no Example in JSON: {}", status.ToString());
    return serialize(example);
}

} // namespace flowstep::formats

#include "engine/values/parcel.h"

#include "engine/protocol/wire_codec.h"

namespace flowstep {
namespace {

template <auto Member, class... Fields>
constexpr int tagAmong(FieldList<Fields...> /*list*/) {
    return (
        0 + ... +
        (std::is_same_v<wire::Constant<Member>, wire::Constant<Fields::member>> ? Fields::tag : 0));
}

template <auto Member>
void appendEntry(std::string& bytes, const auto& entry) {
    wire::Encoder encoder(bytes);
    encoder.out.varint(wire::keyOf(tagAmong<Member>(Parcel::Fields()), wire::Form::Sized));
    const std::size_t start = encoder.out.beginSized();
    encoder.write(entry);
    encoder.out.endSized(start);
}

} // namespace

void appendToParcel(std::string& bytes, const NodeDefinition& node) {
    appendEntry<&Parcel::definitions>(bytes, node);
}

void appendToParcel(std::string& bytes, const Recipe& recipe) {
    appendEntry<&Parcel::recipes>(bytes, recipe);
}

void appendToParcel(std::string& bytes, const StoredValue& value) {
    appendEntry<&Parcel::values>(bytes, value);
}

Parcel decodeParcel(std::string_view bytes) {
    Parcel parcel;
    wire::Decoder(bytes).readFields(parcel);
    return parcel;
}

} // namespace flowstep

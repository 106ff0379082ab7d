#include "engine/values/parcel.h"

#include "engine/protocol/wire_codec.h"

namespace flowstep {

std::string encodeParcel(const Parcel& parcel) {
    std::string bytes;
    wire::append(bytes, parcel);
    return bytes;
}

Parcel decodeParcel(std::string_view bytes) {
    std::optional<Parcel> parcel = wire::take<Parcel>(bytes);
    wire::requireWellFormed(parcel.has_value());
    return std::move(*parcel);
}

} // namespace flowstep

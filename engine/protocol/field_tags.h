#pragma once

#include "engine/tensor/op_vocabulary.h"
#include "engine/tensor/source_line.h"

// A struct that is sent or saved gives each of its fields a number, its tag:
//
//     using Fields = FieldList<Field<1, &Port::node>, Field<2, &Port::index>>;
//
// Saved recordings hold these tags, and leave out each field that has its default value. So fields
// may be added, removed, renamed and reordered, but a tag is never used again for another field,
// and a default never changes. A string, a list, an optional, a pointer or a tensor is empty by
// default.
namespace flowstep {

template <int Tag, auto Member>
struct Field {
    static constexpr int tag = Tag;
    static constexpr auto member = Member;
};

template <class... Fields>
struct FieldList {};

template <class Struct>
inline constexpr auto fieldsOf = typename Struct::Fields{};

// These two belong to a layer that knows nothing of the protocol.
template <>
inline constexpr auto fieldsOf<SourceLine> =
    FieldList<Field<1, &SourceLine::file>, Field<2, &SourceLine::line>>{};
template <>
inline constexpr auto fieldsOf<QueueLayout> =
    FieldList<Field<1, &QueueLayout::kind>, Field<2, &QueueLayout::capacity>,
              Field<3, &QueueLayout::minAfterDequeue>>{};

} // namespace flowstep

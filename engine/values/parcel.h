// What the value store writes down, so that any large tensor of a run can be had again. A value is
// either stored, or has a recipe: the op that made it, and the values that went in.
#pragma once

#include "engine/graph/attr.h"
#include "engine/protocol/ids.h"
#include "engine/tensor/tensor.h"

namespace flowstep {

/// A small tensor itself, or the id of a large one.
struct ValueRef {
    DType dtype = DType::Invalid;
    Shape shape;
    Tensor elements;
    ValueId id = 0;

    using Fields = FieldList<Field<1, &ValueRef::dtype>, Field<2, &ValueRef::shape>,
                             Field<3, &ValueRef::elements>, Field<4, &ValueRef::id>>;
};

/// A list cannot hold a bare shape of unknown rank, which is written as nothing.
struct StoredShape {
    PartialShape shape;

    using Fields = FieldList<Field<1, &StoredShape::shape>>;
};

/// An `Attr`, in the field that suits its kind. One that is no list has a single element there.
struct StoredAttr {
    std::string name;
    AttrKind kind = AttrKind::Bool;
    Ints numbers; ///< Also bools and dtypes.
    Floats reals;
    Strings texts;
    std::vector<StoredShape> shapes;
    std::vector<ValueRef> tensors;

    using Fields = FieldList<Field<1, &StoredAttr::name>, Field<2, &StoredAttr::kind>,
                             Field<3, &StoredAttr::numbers>, Field<4, &StoredAttr::reals>,
                             Field<5, &StoredAttr::texts>, Field<6, &StoredAttr::shapes>,
                             Field<7, &StoredAttr::tensors>>;
};

/// What `event::NodeAdded` lacks to build the node again.
struct NodeDefinition {
    NodeRef ref;
    std::string type; ///< The op that runs, whatever a file calls it.
    std::vector<StoredAttr> attrs;
    Strings colocation;
    std::int64_t listedCount = -1;

    using Fields =
        FieldList<Field<1, &NodeDefinition::ref>, Field<2, &NodeDefinition::type>,
                  Field<3, &NodeDefinition::attrs>, Field<4, &NodeDefinition::colocation>,
                  Field<5, &NodeDefinition::listedCount>>;
};

enum class InputKind : std::uint8_t { Plain, Reference, Resource };

/// An input of an op. For a variable, it is the value that that had just before.
struct RecipeInput {
    ValueRef value;
    InputKind kind = InputKind::Plain;

    using Fields = FieldList<Field<1, &RecipeInput::value>, Field<2, &RecipeInput::kind>>;
};

struct RecipeResult {
    ValueId id = 0;
    /// An output's index. The places after those stand for the inputs, as the op has left them.
    int place = 0;

    using Fields = FieldList<Field<1, &RecipeResult::id>, Field<2, &RecipeResult::place>>;
};

/// One firing of an op that depends on nothing else.
struct Recipe {
    NodeRef node; ///< With none, the inputs are stacked, as a queue stacks its items into a batch.
    std::vector<RecipeInput> inputs;
    std::vector<std::uint64_t> randomPosition; ///< As `Philox::position` gave it.
    std::vector<RecipeResult> results;

    using Fields = FieldList<Field<1, &Recipe::node>, Field<2, &Recipe::inputs>,
                             Field<3, &Recipe::randomPosition>, Field<4, &Recipe::results>>;
};

struct StoredValue {
    ValueId id = 0;
    Tensor elements;
    ValueId sameAs = 0;      ///< Instead of elements: a value that was stored with the same ones.
    bool isRepeated = false; ///< The last element stands for all that come after it.

    using Fields = FieldList<Field<1, &StoredValue::id>, Field<2, &StoredValue::elements>,
                             Field<3, &StoredValue::sameAs>, Field<4, &StoredValue::isRepeated>>;
};

/// The body of a block of `BlockKind::Parcel` has the fields of this.
struct Parcel {
    std::vector<NodeDefinition> definitions;
    std::vector<Recipe> recipes;
    std::vector<StoredValue> values;

    using Fields = FieldList<Field<1, &Parcel::definitions>, Field<2, &Parcel::recipes>,
                             Field<3, &Parcel::values>>;
};

// These write a parcel entry by entry. Each makes a list of one, which a reader adds to those
// before it.
void appendToParcel(std::string& bytes, const NodeDefinition& node);
void appendToParcel(std::string& bytes, const Recipe& recipe);
void appendToParcel(std::string& bytes, const StoredValue& value);

/// Fails with DataLoss on bytes that are malformed.
Parcel decodeParcel(std::string_view bytes);

} // namespace flowstep

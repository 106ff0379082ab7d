#include "engine/library/image/flipping.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/flow/cases.h"
#include "engine/library/flow/cond.h"
#include "engine/library/image/image_checks.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/random.h"

namespace flowstep::library {
namespace {

constexpr int rows = 0;
constexpr int columns = 1;

/// An image of unknown rank is taken for a single one.
Output checkedWithRank(Builder& b, const Operand& images) {
    const Output checked = checkedImages(b, images);
    b.graph().refineShape(checked, PartialShape::ofRank(isBatch(checked) ? 4 : 3));
    return checked;
}

Output reversed(Builder& b, Output images, Ints axes) {
    for (std::int64_t& axis : axes)
        axis += isBatch(images) ? 1 : 0;
    return b.op("ReverseV2", {images, axes});
}

Output transposed(Builder& b, Output images, const Name& name = {}) {
    return transpose(b, images, isBatch(images) ? Ints{0, 2, 1, 3} : Ints{1, 0, 2}, name);
}

} // namespace

Output flipImages(Builder& b, const Operand& images, bool isSideways) {
    const NameScope scope(b, {}, isSideways ? "flip_left_right" : "flip_up_down");
    return reversed(b, checkedWithRank(b, images), {isSideways ? columns : rows});
}

Output randomlyFlipImages(Builder& b, const Operand& images, bool isSideways, Seed seed) {
    const NameScope scope(b, {}, isSideways ? "random_flip_left_right" : "random_flip_up_down");
    const Output original = checkedWithRank(b, images);
    const auto flipped = [&] {
        return Outputs{reversed(b, original, {isSideways ? columns : rows})};
    };
    if (!isBatch(original)) {
        const Output draw = randomUniform(b, Ints(), 0, 1, DType::Float32, seed);
        const auto kept = [&] { return Outputs{original}; };
        return cond(b, b.op("Less", {draw, 0.5}), flipped, kept, scope.name())[0];
    }
    const Output count = itemOf(b, shapeOf(b, original), 0);
    const Output draws = randomUniform(b, Outputs{count}, 0, 1, DType::Float32, seed);
    const Output flips =
        cast(b, round(b, reshape(b, draws, Operand::list({count, 1, 1, 1}))), original.dtype());
    const Output taken = mul(b, flips, flipped()[0]);
    return add(b, taken, mul(b, sub(b, 1, flips), original));
}

Output transposeImages(Builder& b, const Operand& images, const Name& name) {
    const NameScope scope(b, name, "transpose");
    return transposed(b, checkedWithRank(b, images), name);
}

Output rotateImages(Builder& b, const Operand& images, const Operand& quarters, const Name& name) {
    const NameScope scope(b, name, "rot90");
    const Output original = checkedWithRank(b, images);
    const Output given = b.tensor(quarters, DType::Int32, "k");
    if (given.shape().rank() > 0)
        fail(ErrorCode::Value, "k must be a scalar, not of shape {}.", given.shape());
    const Output turns = b.op("FloorMod", {given, 4});
    const auto is = [&](int count) { return b.op("Equal", {turns, count}); };
    const std::vector<Case> branches{
        {is(1), [&] { return Outputs{transposed(b, reversed(b, original, {columns}))}; }},
        {is(2),
         [&] {
             return Outputs{reversed(b, original, {rows, columns})};
         }},
        {is(3), [&] { return Outputs{reversed(b, transposed(b, original), {columns})}; }}};
    return firstCase(
        b, branches, [&] { return Outputs{original}; }, true, scope.name())[0];
}

} // namespace flowstep::library

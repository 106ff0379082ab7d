#include "engine/ops/array/array_support.h"
#include "engine/ops/strings/string_support.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

namespace flowstep {
namespace {

Shapes joinedShape(const ShapeContext& c) {
    std::optional<PartialShape> common;
    for (int index = 0; index < c.inputCount(); ++index)
        if (c.input(index).rank() != 0)
            common = c.input(index).merged(common.value_or(PartialShape()));
    return {common.value_or(PartialShape::scalar())};
}

void joinElements(KernelContext& k) {
    const auto joined = k.allocateOutput(0, k.inferShape()).mutableValues<std::string>();
    const auto& separator = k.attr<std::string>("separator");
    for (int input = 0; input < k.inputCount(); ++input) {
        const auto parts = k.input(input).values<std::string>();
        for (std::size_t index = 0; index < joined.size(); ++index)
            joined[index].append(input > 0 ? separator : "").append(parts[index % parts.size()]);
    }
}

constexpr OpDef joinOp{
    .type = "StringJoin",
    .explanation = "Joins the strings of several tensors, element by element.",
    .signature = "inputs: N * string -> output: string",
    .attributes = "N: int >= 1; separator: string =",
    .shape = joinedShape,
    .kernel = joinElements,
    .gradient = noGradient,
};

/// The kept axes, then the joined ones with the first to be joined innermost.
Ints joiningOrder(const Ints& joined, int rank) {
    Ints last;
    for (const std::int64_t axis : joined)
        last.insert(last.begin(), normalizeAxis(axis, rank));
    Ints order;
    for (int axis = 0; axis < rank; ++axis)
        if (std::ranges::count(last, axis) == 0)
            order.push_back(axis);
    order.insert(order.end(), last.begin(), last.end());
    return order;
}

Shapes reducedShape(const ShapeContext& c) {
    const PartialShape input = c.input(0);
    const auto axes = c.ints(1);
    const bool keeps = c.attr<bool>("keep_dims");
    require(c.input(1).rank() <= 1, "The axes must be a scalar or a vector, not of shape {}.",
            c.input(1));
    if (!axes || !input.hasRank())
        return {keeps ? array::rankOnly(input) : PartialShape()};
    Ints kept = joiningOrder(*axes, input.rank());
    kept.resize(kept.size() - axes->size());
    Dims dims;
    for (int axis = 0; axis < input.rank(); ++axis)
        if (const bool isKept = std::ranges::count(kept, axis) > 0; isKept || keeps)
            dims.push_back(isKept ? input.dim(axis) : 1);
    return {dims};
}

void joinAlongAxes(KernelContext& k) {
    const Tensor& input = k.input(0);
    const Ints axes = k.input(1).toInts();
    for (const std::int64_t axis : axes)
        if (axis < -input.rank() || axis >= input.rank())
            fail(ErrorCode::OutOfRange, "A tensor of shape {} has no axis {}.", input.shape(),
                 axis);
    const Ints order = joiningOrder(axes, input.rank());
    require(std::ssize(order) == input.rank(), "An axis is given twice.");
    const auto joined = k.allocateOutput(0, k.inferShape()).mutableValues<std::string>();
    const View view = View::of(input.shape()).permuted(order);
    const Tensor ordered = aliasOrCopyOf(input, view, view.shape);
    for (std::size_t index = 0; index < joined.size(); ++index) {
        const std::size_t count = ordered.size() / joined.size();
        joined[index] = absl::StrJoin(ordered.values<std::string>().subspan(index * count, count),
                                      k.attr<std::string>("separator"));
    }
}

constexpr OpDef reduceJoinOp{
    .type = "ReduceJoin",
    .explanation = "Joins the strings of one tensor along some of its axes.",
    .signature = "inputs: string, reduction_indices: int32 -> output: string",
    .attributes = "keep_dims: bool = false; separator: string =",
    .shape = reducedShape,
    .kernel = joinAlongAxes,
    .gradient = noGradient,
};

bool countsCharacters(const KernelContext& k) {
    return k.attr<std::string>("unit") == "UTF8_CHAR";
}

bool startsCharacter(char byte) {
    return (byte & 0xC0) != 0x80;
}

std::int32_t lengthOf(const std::string& text, bool inCharacters) {
    return inCharacters ? std::ranges::count_if(text, startsCharacter) : std::ssize(text);
}

std::size_t byteOffset(const std::string& text, std::int64_t position, bool inCharacters) {
    if (!inCharacters)
        return position;
    return std::ranges::find_if(
               text, [&](char byte) { return startsCharacter(byte) && position-- == 0; }) -
           text.begin();
}

void cutSubstrings(KernelContext& k) {
    const Shape shape = k.inferShape();
    const bool inCharacters = countsCharacters(k);
    Tensor result = broadcastTo(k.input(0), shape);
    const Ints positions = broadcastTo(k.input(1), shape).toInts();
    const Ints counts = broadcastTo(k.input(2), shape).toInts();
    for (std::size_t index = 0; std::string & text : result.mutableValues<std::string>()) {
        const std::int64_t length = lengthOf(text, inCharacters);
        const std::int64_t first = positions[index] + (positions[index] < 0 ? length : 0);
        require(0 <= first && first <= length, "A string of length {} has no position {}.", length,
                positions[index]);
        // A negative length takes the rest of the bytes, but none of the characters.
        const std::int64_t given = counts[index++];
        const std::int64_t count = given < 0 && inCharacters ? 0 : given;
        const std::int64_t end = count < 0 || count > length - first ? length : first + count;
        text.resize(byteOffset(text, end, inCharacters));
        text.erase(0, byteOffset(text, first, inCharacters));
    }
    k.setOutput(0, std::move(result));
}

constexpr OpDef substrOp{
    .type = "Substr",
    .explanation = "Cuts a piece out of each string, given its position and length.",
    .signature = "input: string, pos: T, len: T -> output: string",
    .attributes = "T: {index}; unit: string {BYTE, UTF8_CHAR} = BYTE",
    .shape =
        [](const ShapeContext& c) {
            for (int axis = 0; axis < c.input(1).rank(); ++axis)
                require(c.input(1).dim(axis) == c.input(2).withRank(c.input(1).rank()).dim(axis),
                        "pos and len must have the same static shape, not {} and {}.", c.input(1),
                        c.input(2));
            return Shapes{broadcastShapes(c.input(0), c.input(1).merged(c.input(2)))};
        },
    .kernel = cutSubstrings,
    .gradient = noGradient,
};

void measure(KernelContext& k) {
    const bool inCharacters = countsCharacters(k);
    mapStrings(k, [&](const std::string& text) { return lengthOf(text, inCharacters); });
}

void strip(KernelContext& k) {
    mapStrings(
        k, [](const std::string& text) { return std::string(absl::StripAsciiWhitespace(text)); });
}

void changeCase(KernelContext& k) {
    const bool lowers = k.node().type() == "StringLower";
    mapStrings(k, [&](const std::string& text) {
        return lowers ? absl::AsciiStrToLower(text) : absl::AsciiStrToUpper(text);
    });
}

} // namespace

void addStringEditingOps(OpRegistry& registry) {
    for (const OpDef& op : {joinOp, reduceJoinOp, substrOp})
        registry.add(op);
    registry.add(perElementOp("StringLength", "Gives the length of each string.",
                              "input: string -> output: int32",
                              "unit: string {BYTE, UTF8_CHAR} = BYTE", measure));
    registry.add(perElementOp("StringStrip", "Removes white space from both ends of each string.",
                              stringToString, {}, strip));
    registry.add(perElementOp("StringLower", "Turns capital letters into small ones.",
                              stringToString, "encoding: string ==", changeCase));
    registry.add(perElementOp("StringUpper", "Turns small letters into capitals.", stringToString,
                              "encoding: string ==", changeCase));
}

} // namespace flowstep

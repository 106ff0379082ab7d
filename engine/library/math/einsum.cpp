#include "engine/graph/arithmetic.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/math/products.h"
#include "engine/library/math/reductions.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace flowstep::library {
namespace {

/// A tensor with a letter for each axis.
struct Term {
    Output tensor;
    std::string letters;
};

bool has(std::string_view letters, char letter) {
    return letters.find(letter) != std::string_view::npos;
}

/// Those of the letters that pass the test, each once and in alphabetical order.
template <class Test>
std::string lettersWhere(std::string letters, Test test) {
    std::erase_if(letters, std::not_fn(test));
    std::ranges::sort(letters);
    letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
    return letters;
}

Term arranged(Builder& b, const Term& term, const std::string& letters) {
    Ints order;
    for (const char letter : letters)
        order.push_back(std::int64_t(term.letters.find(letter)));
    return {transpose(b, term.tensor, order), letters};
}

/// The size of each axis: a literal where it is known, and else a tensor.
Operands axisSizes(Builder& b, Output x) {
    const Output shape = x.shape().isFullyKnown() ? Output() : shapeOf(b, x);
    Operands sizes;
    for (const std::int64_t size : x.shape().dims())
        sizes.push_back(size != unknownSize ? Operand(size) : itemOf(b, shape, std::ssize(sizes)));
    return sizes;
}

Operand totalSize(Builder& b, std::span<const Operand> sizes) {
    Operand total = 1;
    for (const Operand& size : sizes) {
        if (total.literal() != nullptr && size.literal() != nullptr)
            total = total.literal()->value.toInt() * size.literal()->value.toInt();
        else
            total = mul(b, total, size);
    }
    return total;
}

Output reshapedTo(Builder& b, Output x, const Operands& sizes) {
    const Operand shape = vectorOf(sizes);
    const bool hasIt =
        shape.literal() != nullptr && x.shape() == Shape(shape.literal()->value.toInts());
    return hasIt ? x : reshape(b, x, shape);
}

/// Keeps the first `batchCount` axes, and makes matrices of all the rest.
Output asMatrices(Builder& b, Output x, const Operands& sizes, std::size_t batchCount,
                  const Operand& down, const Operand& across) {
    Operands shape(sizes.begin(), sizes.begin() + std::ptrdiff_t(batchCount));
    shape.insert(shape.end(), {down, across});
    return reshapedTo(b, x, shape);
}

/// Multiplies two terms, and sums over the letters that both have and the result has not.
Term contract(Builder& b, const Term& x, const Term& y, const std::string& wanted) {
    const auto ofX = [&](auto test) { return lettersWhere(x.letters, test); };
    const std::string batch = ofX([&](char c) { return has(y.letters, c) && has(wanted, c); });
    const std::string summed = ofX([&](char c) { return has(y.letters, c) && !has(wanted, c); });
    const std::string rows = ofX([&](char c) { return !has(y.letters, c); });
    const std::string columns = lettersWhere(y.letters, [&](char c) { return !has(x.letters, c); });
    Output left = arranged(b, x, batch + rows + summed).tensor;
    Output right = arranged(b, y, batch + summed + columns).tensor;
    if (summed.empty()) {
        for (std::size_t added = 0; added < columns.size(); ++added)
            left = expandDims(b, left, -1);
        for (std::size_t added = 0; added < rows.size(); ++added)
            right = expandDims(b, right, std::ssize(batch));
        return {b.op("Mul", {left, right}), batch + rows + columns};
    }
    Operands sizes = axisSizes(b, left);
    const Operand rowCount = totalSize(b, std::span(sizes).subspan(batch.size(), rows.size()));
    const Operand depth = totalSize(b, std::span(sizes).last(summed.size()));
    left = asMatrices(b, left, sizes, batch.size(), rowCount, depth);
    const Operands rightSizes = axisSizes(b, right);
    right = asMatrices(b, right, rightSizes, batch.size(), depth,
                       totalSize(b, std::span(rightSizes).last(columns.size())));
    sizes.erase(sizes.end() - std::ssize(summed), sizes.end());
    sizes.insert(sizes.end(), rightSizes.end() - std::ssize(columns), rightSizes.end());
    return {reshapedTo(b, matmul(b, left, right), sizes), batch + rows + columns};
}

Output contractInPairs(Builder& b, const std::vector<Term>& terms, const std::string& wanted) {
    Term product = terms[0];
    for (const Term& term : std::span(terms).subspan(1))
        product = contract(b, product, term, wanted);
    Term result{product.tensor};
    Ints unwanted;
    for (std::int64_t axis = 0; axis < std::ssize(product.letters); ++axis) {
        if (has(wanted, product.letters[axis]))
            result.letters += product.letters[axis];
        else
            unwanted.push_back(axis);
    }
    if (!unwanted.empty())
        result.tensor = reduceSum(b, product.tensor, unwanted);
    return arranged(b, result, wanted).tensor;
}

/// Broadcasts all terms to one tensor with an axis for every letter, and sums that.
Output contractAtOnce(Builder& b, std::vector<Term> terms, const std::string& summed,
                      const std::string& wanted) {
    const std::string order = summed + wanted;
    for (Term& term : terms) {
        std::string own = order;
        std::erase_if(own, [&](char letter) { return !has(term.letters, letter); });
        if (own != term.letters)
            term = arranged(b, term, own);
    }
    for (Term& term : terms) {
        Ints sizes;
        for (const char letter : order)
            sizes.push_back(has(term.letters, letter)
                                ? term.tensor.shape().dim(int(term.letters.find(letter)))
                                : 1);
        term.tensor = reshape(b, term.tensor, sizes);
    }
    Operand product = 1;
    for (const Term& term : terms)
        product = mul(b, product, term.tensor);
    Ints axes(summed.size());
    std::iota(axes.begin(), axes.end(), 0);
    return reduceSum(b, product, axes);
}

/// The axes behind "..." get digits, counted from their end so that all terms agree.
std::string spelledOut(const std::string& letters, int rank) {
    const int hidden = std::clamp(rank - int(letters.size()) + 3, 0, 10);
    return absl::StrReplaceAll(letters, {{"...", std::string("9876543210").substr(10 - hidden)}});
}

/// The inputs' side of an equation, and the result's if it has one.
Strings sidesOf(const std::string& equation) {
    Strings sides = absl::StrSplit(absl::StrReplaceAll(equation, {{" ", ""}}), "->");
    const auto isWellFormed = [](const std::string& side) {
        return std::ranges::all_of(absl::StrReplaceAll(side, {{"...", ""}, {",", ""}}),
                                   absl::ascii_isalpha);
    };
    if (sides.size() > 2 || sides[0].empty() || !std::ranges::all_of(sides, isWellFormed))
        fail(ErrorCode::Value, "'{}' is no equation of the form 'ij,jk->ik'.", equation);
    return sides;
}

void requireDistinct(const std::string& letters) {
    for (const char letter : letters)
        if (std::ranges::count(letters, letter) > 1)
            fail(ErrorCode::Value, "The letter {} stands twice in '{}'.", letter, letters);
}

std::vector<Term> termsOf(Builder& b, const std::string& left, const Operands& inputs) {
    const Strings parts = absl::StrSplit(left, ',');
    if (parts.size() != inputs.size())
        fail(ErrorCode::Value, "The equation has {} input(s), but {} were given.", parts.size(),
             inputs.size());
    std::vector<Term> terms;
    for (const Operand& input : inputs) {
        const Output tensor = b.tensor(input);
        const std::string letters = spelledOut(parts[terms.size()], tensor.shape().rank());
        const bool needsRank = inputs.size() > 1 || has(parts[0], '.');
        if ((needsRank || tensor.shape().hasRank()) && std::ssize(letters) != tensor.shape().rank())
            fail(ErrorCode::Value, "'{}' does not fit '{}', which has shape {}.", letters,
                 tensor.name(), tensor.shape());
        terms.push_back({tensor, letters});
    }
    return terms;
}

} // namespace

Output einsum(Builder& b, const std::string& equation, const Operands& inputs, const Name& name) {
    const NameScope scope(b, name, "einsum");
    const Strings sides = sidesOf(equation);
    const std::vector<Term> terms = termsOf(b, sides[0], inputs);
    std::string all;
    for (const Term& term : terms) {
        const bool isTrace = terms.size() == 1 && term.letters.size() == 2 &&
                             term.letters[0] == term.letters[1] && sides.size() == 1;
        if (isTrace)
            return trace(b, term.tensor);
        requireDistinct(term.letters);
        all += term.letters;
    }
    std::string hidden;
    std::string lone;
    for (char digit = '9'; digit >= '0'; --digit)
        if (has(all, digit))
            hidden += digit;
    for (char letter = 'A'; letter <= 'z'; ++letter)
        if (std::ranges::count(all, letter) == 1)
            lone += letter;
    const std::string wanted =
        sides.size() > 1 ? absl::StrReplaceAll(sides[1], {{"...", hidden}}) : hidden + lone;
    for (const char letter : wanted)
        if (!has(all, letter))
            fail(ErrorCode::Value, "No input has the result's axis '{}'.", letter);
    requireDistinct(wanted);

    const std::string summed = lettersWhere(all, [&](char letter) { return !has(wanted, letter); });
    const auto isInThree = [&](char letter) { return std::ranges::count(all, letter) > 2; };
    return std::ranges::any_of(summed, isInThree) ? contractAtOnce(b, terms, summed, wanted)
                                                  : contractInPairs(b, terms, wanted);
}

} // namespace flowstep::library

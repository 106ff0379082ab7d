#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/slicing.h"
#include "engine/library/math/products.h"
#include "engine/library/math/reductions.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>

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

Output arranged(Builder& b, const Term& term, const std::string& letters) {
    Ints order;
    for (const char letter : letters)
        order.push_back(std::int64_t(term.letters.find(letter)));
    return letters == term.letters ? term.tensor : transpose(b, term.tensor, order);
}

Operands sizesOf(Builder& b, const Term& term, const std::string& letters) {
    Operands sizes;
    for (const char letter : letters) {
        const int axis = int(term.letters.find(letter));
        const std::int64_t known = term.tensor.shape().dim(axis);
        sizes.push_back(known != unknownSize ? Operand(known)
                                             : itemOf(b, shapeOf(b, term.tensor), axis));
    }
    return sizes;
}

Operand productOf(Builder& b, const Operands& sizes) {
    std::int64_t known = 1;
    Output running;
    for (const Operand& size : sizes) {
        if (size.literal() != nullptr)
            known *= size.literal()->value.toInt();
        else
            running = running ? mul(b, running, size) : size.output();
    }
    return running ? Operand(mul(b, running, known)) : known;
}

Output reshapedTo(Builder& b, Output x, const Operands& sizes) {
    return reshape(b, x, b.tensor(Operand::list(sizes), DType::Int32, "shape"));
}

Term summedExcept(Builder& b, const Term& term, const std::string& needed) {
    Term result{term.tensor};
    Ints axes;
    for (std::int64_t axis = 0; axis < std::ssize(term.letters); ++axis) {
        if (has(needed, term.letters[axis]))
            result.letters += term.letters[axis];
        else
            axes.push_back(axis);
    }
    if (!axes.empty())
        result.tensor = reduceSum(b, term.tensor, axes);
    return result;
}

/// As a batch of matrix products. Letters that are not `needed` afterwards are summed over.
Term contract(Builder& b, Term x, Term y, const std::string& needed) {
    x = summedExcept(b, x, needed + y.letters);
    y = summedExcept(b, y, needed + x.letters);
    std::string batch;
    std::string summed;
    std::string rows;
    std::string columns;
    for (const char letter : x.letters)
        (!has(y.letters, letter) ? rows : has(needed, letter) ? batch : summed) += letter;
    for (const char letter : y.letters)
        if (!has(x.letters, letter))
            columns += letter;
    const auto asMatrices = [&](const Term& term, const std::string& down,
                                const std::string& across) {
        const Output turned = arranged(b, term, batch + down + across);
        if (down.size() == 1 && across.size() == 1)
            return turned;
        Operands sizes = sizesOf(b, term, batch);
        sizes.push_back(productOf(b, sizesOf(b, term, down)));
        sizes.push_back(productOf(b, sizesOf(b, term, across)));
        return reshapedTo(b, turned, sizes);
    };
    const Output left = asMatrices(x, rows, summed);
    Term result{matmul(b, left, asMatrices(y, summed, columns)), batch + rows + columns};
    if (rows.size() != 1 || columns.size() != 1) {
        Operands sizes = sizesOf(b, x, batch + rows);
        std::ranges::copy(sizesOf(b, y, columns), std::back_inserter(sizes));
        result.tensor = reshapedTo(b, result.tensor, sizes);
    }
    return result;
}

/// The axes behind "..." get digits, counted from their end so that all terms agree.
std::string spelledOut(const std::string& letters, int rank) {
    const int hidden = std::clamp(rank - int(letters.size()) + 3, 0, 10);
    return absl::StrReplaceAll(letters, {{"...", std::string("9876543210").substr(10 - hidden)}});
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
        if (std::ssize(letters) != tensor.shape().rank())
            fail(ErrorCode::Value, "'{}' does not fit '{}', which has shape {}.", letters,
                 tensor.name(), tensor.shape());
        terms.push_back({tensor, letters});
    }
    return terms;
}

} // namespace

Output einsum(Builder& b, const std::string& equation, const Operands& inputs, const Name& name) {
    const NameScope scope(b, name, "einsum");
    const Strings sides = absl::StrSplit(absl::StrReplaceAll(equation, {{" ", ""}}), "->");
    const std::vector<Term> terms = termsOf(b, sides[0], inputs);
    std::string all;
    for (const Term& term : terms) {
        const bool isTrace = terms.size() == 1 && term.letters.size() == 2 &&
                             term.letters[0] == term.letters[1] && sides.back().size() != 1;
        if (isTrace)
            return trace(b, term.tensor);
        for (const char letter : term.letters)
            if (std::ranges::count(term.letters, letter) > 1)
                fail(ErrorCode::Value, "The letter {} stands twice in '{}'.", letter, term.letters);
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

    Term result = terms[0];
    std::size_t used = result.letters.size();
    for (std::size_t next = 1; next < terms.size(); ++next) {
        used += terms[next].letters.size();
        result = contract(b, result, terms[next], wanted + all.substr(used));
    }
    return arranged(b, summedExcept(b, result, wanted), wanted);
}

} // namespace flowstep::library

#include "engine/ops/strings/fingerprint.h"

#include <bit>
#include <cstring>
#include <utility>

// The constants and the order of the operations are the definition of the hash.
namespace flowstep {
namespace {

using Word = std::uint64_t;
using std::rotr;

constexpr Word prime0 = 0xC3A5C85C97CB3127;
constexpr Word prime1 = 0xB492B66FBE98F273;
constexpr Word prime2 = 0x9AE16A3B2F90404F;
constexpr std::size_t hashBlockBytes = 64;

Word wordAt(std::string_view text, std::size_t start, std::size_t bytes = sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, text.data() + start, bytes);
    return word;
}

Word foldedDown(Word word) {
    return word ^ (word >> 47);
}

Word merged(Word first, Word second, Word factor) {
    return foldedDown((second ^ foldedDown((first ^ second) * factor)) * factor) * factor;
}

Word hashOfShort(std::string_view text) {
    const std::size_t size = text.size();
    const Word factor = prime2 + 2 * size;
    if (size == 0)
        return prime2;
    if (size < 4) {
        const Word front = wordAt(text, 0, 1) + (wordAt(text, size / 2, 1) << 8);
        const Word back = size + (wordAt(text, size - 1, 1) << 2);
        return foldedDown(front * prime2 ^ back * prime0) * prime2;
    }
    if (size < 8)
        return merged(size + (wordAt(text, 0, 4) << 3), wordAt(text, size - 4, 4), factor);
    const Word front = wordAt(text, 0) + prime2;
    const Word back = wordAt(text, size - 8);
    return merged(rotr(back, 37) * factor + front, (rotr(front, 25) + back) * factor, factor);
}

/// For 17 to 64 bytes: the outer 32, and then those between.
Word hashOfMedium(std::string_view text) {
    const std::size_t size = text.size();
    const Word factor = prime2 + 2 * size;
    const auto halves = [](Word first, Word second, Word last, Word beforeLast, Word salt) {
        return std::pair(rotr(first + second, 43) + rotr(last, 30) + beforeLast,
                         first + rotr(second + salt, 18) + last);
    };
    const Word first = wordAt(text, 0) * (size <= 32 ? prime1 : prime2);
    const auto [left, right] = halves(first, wordAt(text, 8), wordAt(text, size - 8) * factor,
                                      wordAt(text, size - 16) * prime2, prime2);
    const Word outer = merged(left, right, factor);
    if (size <= 32)
        return outer;
    const auto [innerLeft, innerRight] = halves(wordAt(text, 16) * factor, wordAt(text, 24),
                                                (left + wordAt(text, size - 32)) * factor,
                                                (outer + wordAt(text, size - 24)) * factor, first);
    return merged(innerLeft, innerRight, factor);
}

/// What is carried from one block of a long text to the next.
struct BlockHasher {
    /// The digest of half a block.
    struct Lane {
        Word low = 0;
        Word high = 0;
    };

    static Lane laneOf(std::string_view half, Word seed, Word otherSeed) {
        const Word start = seed + wordAt(half, 0);
        const Word sum = start + wordAt(half, 8) + wordAt(half, 16);
        const Word last = wordAt(half, 24);
        return {sum + last, rotr(otherSeed + start + last, 21) + rotr(sum, 44) + start};
    }

    void add(std::string_view block, Word factor, Word weight) {
        const Word nextX =
            rotr(x + y + front.low + wordAt(block, 8), 37) * factor ^ back.high * weight;
        y = rotr(y + front.high + wordAt(block, 48), 42) * factor + front.low * weight +
            wordAt(block, 40);
        x = rotr(z + back.low, 33) * factor;
        z = nextX;
        front = laneOf(block, front.high * factor, z + back.low);
        back = laneOf(block.substr(32), x + back.high, y + wordAt(block, 16));
    }

    Word x = 0;
    Word y = 0;
    Word z = 0;
    Lane front;
    Lane back;
};

Word hashOfLong(std::string_view text) {
    constexpr Word seed = 81;
    BlockHasher state{.x = seed * prime2 + wordAt(text, 0), .y = seed * prime1 + 113};
    state.z = foldedDown(state.y * prime2 + 113) * prime2;
    for (std::size_t start = 0; start + hashBlockBytes < text.size(); start += hashBlockBytes)
        state.add(text.substr(start), prime1, 1);
    // The last block overlaps the one before.
    const Word factor = prime1 + 2 * (state.z & 0xFF);
    state.back.low += (text.size() - 1) % hashBlockBytes;
    state.front.low += state.back.low;
    state.back.low += state.front.low;
    state.add(text.substr(text.size() - hashBlockBytes), factor, 9);
    return merged(merged(state.front.low, state.back.low, factor) + foldedDown(state.y) * prime0 +
                      state.z,
                  merged(state.front.high, state.back.high, factor) + state.x, factor);
}

} // namespace

std::uint64_t fingerprint(std::string_view text) {
    return text.size() <= 16               ? hashOfShort(text)
           : text.size() <= hashBlockBytes ? hashOfMedium(text)
                                           : hashOfLong(text);
}

} // namespace flowstep

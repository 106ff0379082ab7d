#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

using namespace std::string_literals;

Output complexNumbers(Scene& s, const Shape& shape) {
    return s.b.op("Complex", {s.floats(shape), s.floats(shape)});
}

void addTransforms(Samples& all) {
    all.add("FFT FFT2D FFT3D IFFT IFFT2D IFFT3D", INPUTS(complexNumbers(s, {2, 3, 4})));
    for (const auto& [ending, lengths] :
         {std::pair("", Ints{4}), std::pair("2D", Ints{3, 4}), std::pair("3D", Ints{2, 3, 4})}) {
        const Ints sizes = lengths;
        all.add("RFFT"s + ending, INPUTS(s.floats({2, 3, 4}), sizes));
        all.add("IRFFT"s + ending, INPUTS(complexNumbers(s, {2, 3, 3}), sizes));
    }
}

void addAudio(Samples& all) {
    const std::string twoSamples = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0"
                                   "\x80\x3e\0\0\2\0\x10\0data\4\0\0\0\0\x40\0\xc0"s;
    all.add("DecodeWav", INPUTS(s.texts({}, {twoSamples})));
    all.add("DecodeWav", INPUTS(s.texts({}, {twoSamples})),
            {{"desired_channels", 2}, {"desired_samples", 5}});
    all.add("AudioSpectrogram", INPUTS(s.floats({20, 2})), {{"window_size", 6}, {"stride", 4}});
    all.add("Mfcc", INPUTS(s.floats({1, 2, 129}, 0, 1), 16000));
}

} // namespace

void addSignalSamples(Samples& all) {
    addTransforms(all);
    addAudio(all);
}

} // namespace flowstep::samples

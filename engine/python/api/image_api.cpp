#include "engine/library/image/colors.h"
#include "engine/library/image/cropping.h"
#include "engine/library/image/flipping.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

PYTHON_STRUCT(ResizeOptions, method, alignsCorners, keepsAspect);

void bindImages(Api& api) {
    api.def("convert_image_dtype", convertImageDType);
    api.def("standardize_images", standardizeImages);
    api.def("rgb_to_grayscale", rgbToGrayscale);
    api.def("grayscale_to_rgb", grayscaleToRgb);
    api.def("adjust_brightness", adjustBrightness);
    api.def("adjust_contrast", adjustContrast);
    api.def("adjust_hue", adjustHue);
    api.def("adjust_saturation", adjustSaturation);
    api.def("adjust_gamma", adjustGamma, "gamma gain");
    api.def("total_variation", totalVariation);
    api.def("crop_to_box", cropToBox, "top left height width");
    api.def("pad_to_box", padToBox, "top left height width");
    api.def("crop_or_pad", cropOrPad, "height width");
    api.def("central_crop", centralCrop);
    api.def("random_crop", randomCrop);
    api.def("resize_images", resizeImages);
    api.def("resize_with_pad", resizeWithPad, "height width options");
    api.def("flip_images", flipImages, "is_sideways");
    api.def("randomly_flip_images", randomlyFlipImages, "is_sideways seed");
    api.def("transpose_images", transposeImages);
    api.def("rotate_images", rotateImages);
}

} // namespace flowstep::python

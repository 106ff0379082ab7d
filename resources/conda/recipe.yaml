# rattler-build build --recipe resources/conda --channel conda-forge --output-dir build/conda
package:
  name: flowstep
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    - cmake -S . -B build-recipe -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$PREFIX"
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DPython_EXECUTABLE="$PYTHON"
    - cmake --build build-recipe --parallel "$CPU_COUNT" --target flowstep flowstep-window
    - cmake --install build-recipe --strip

requirements:
  build:
    - cmake
    - gxx_linux-64 15.*
    - ninja
    - pkg-config
    - sysroot_linux-64 2.34.*
  host:
    - cli11
    - eigen
    - fmt
    - graphviz
    - isa-l
    - leveldb
    - libabseil
    - libgl-devel
    - libjpeg-turbo
    - libpng
    - libprotobuf
    - libseccomp
    - nlohmann_json
    - onednn * omp*
    # Here too, so that the libprotobuf that is linked is one that it can be installed with.
    - protobuf
    - pybind11
    - python 3.13.*
    - qt6-main >=6.10
    - re2
    - xxhash
    - zlib
    - zstd
  run:
    - fissix
    - font-inter
    - font-ttf-dejavu
    - font-ttf-noto-cjk
    - graphviz
    - matplotlib-base
    - numpy
    - onednn * omp*
    - protobuf
    - python 3.13.*
    - setuptools

tests:
  - script:
      - flowstep site -o site

about:
  summary: Step-by-step debugger for TensorFlow 1 programs and graphs

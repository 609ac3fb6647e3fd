cmake_minimum_required(VERSION 3.25)
project(gpu-explorer VERSION 0.1.0 LANGUAGES CXX)

option(GPU_EXPLORER_WERROR "Treat warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(Ccache)
include(Cuda)
if(NOT CMAKE_CUDA_COMPILER)
  message(NOTICE "Building the OpenCL and CPU back ends only: CUDA is off, or there is no toolkit (12 or later) that works")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)  # so a change in a library links that alone, and not every test
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Designated initialisers leave members to their defaults on purpose.
string(APPEND CMAKE_CXX_FLAGS " -Wall -Wextra -Wpedantic -Wno-missing-field-initializers")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # These are raised falsely inside std::string and std::variant.
  string(APPEND CMAKE_CXX_FLAGS " -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds -Wno-maybe-uninitialized")
endif()
if(GPU_EXPLORER_WERROR)
  string(APPEND CMAKE_CXX_FLAGS " -Werror")
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS DBus Widgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)
find_library(qscintilla_library qscintilla2_qt6 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(cereal REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_library(csv_library csv REQUIRED)
find_package(OpenCL REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CLBlast REQUIRED IMPORTED_TARGET clblast)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET openblas)

# These are precompiled, since reading them takes half of each file's time. Ours go in angle brackets too,
# or their full paths would keep ccache from serving another checkout.
set(common_headers <algorithm> <chrono> <cmath> <deque> <fmt/format.h> <functional> <map> <memory> <ranges> <set>
  <stop_token> <variant>)
set(ui_headers ${common_headers} <QBoxLayout> <QLabel> <QMenu> <QPainter> <QPushButton> <ui/drawing/figure.h>)

add_subdirectory(compute)
# The heavy loops are all in compute, and -O3 builds slower.
add_compile_options($<$<CONFIG:Release>:-O2> -fno-semantic-interposition)
add_subdirectory(ui)
add_subdirectory(app)

install(FILES resources/gpu-explorer.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/gpu-explorer.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md COPYING TYPE DOC)
install(DIRECTORY docs TYPE DOC)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

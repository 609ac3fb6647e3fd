# Enables CUDA if there is a toolkit, version 12 or later. Afterwards CMAKE_CUDA_COMPILER is false if not.
option(GPU_EXPLORER_CUDA "Build the CUDA module if nvcc is found" ON)

if(GPU_EXPLORER_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
if(NOT GPU_EXPLORER_CUDA OR NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  set(CMAKE_CUDA_COMPILER "")
  return()
endif()

# Each architecture compiles CUB again. So build for the GPU that is here, or with none, for Hopper
# and for the toolkit's oldest, whose PTX the driver can compile for any later GPU. A package adds
# Ampere's PTX, without which later GPUs would lack its asynchronous copies and warp reductions.
option(GPU_EXPLORER_EVERY_GPU "Build for other machines' GPUs" OFF)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query OUTPUT_VARIABLE present ERROR_QUIET)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-arch OUTPUT_VARIABLE supported)
  string(REGEX MATCHALL "[0-9]+" supported "${supported}")
  list(SORT supported COMPARE NATURAL)
  list(GET supported 0 oldest)
  string(REPLACE "," ";" architectures "${present}")
  foreach(architecture IN LISTS architectures)
    if(NOT architecture IN_LIST supported)
      set(architectures "")
    endif()
  endforeach()
  if(GPU_EXPLORER_EVERY_GPU)
    set(architectures 90-real 80-virtual ${oldest}-virtual)
  elseif(NOT architectures)
    set(architectures 90-real ${oldest}-virtual)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "The GPUs to build for")
endif()

if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()

# A toolkit refuses a C++ compiler that is newer than itself.
set(host_option "")
if(CMAKE_CUDA_HOST_COMPILER OR DEFINED ENV{CUDAHOSTCXX})
  set(host_option -ccbin ${CMAKE_CUDA_HOST_COMPILER} $ENV{CUDAHOSTCXX})
  list(SUBLIST host_option 0 2 host_option)
endif()
separate_arguments(users_flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS} $ENV{CUDAFLAGS}")
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} ${host_option} ${users_flags} -x cu -E /dev/null
  RESULT_VARIABLE refused OUTPUT_QUIET ERROR_VARIABLE reason)
if(refused)
  message(NOTICE "nvcc cannot use this C++ compiler. Name an older one in CUDAHOSTCXX to build with CUDA. It says:\n${reason}")
  set(CMAKE_CUDA_COMPILER "")
  return()
endif()
enable_language(CUDA)

set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake 3.25.1 does not know it
string(APPEND CMAKE_CUDA_FLAGS " --expt-relaxed-constexpr --extended-lambda -Wno-deprecated-gpu-targets -Xcompiler=-Wall")
if(CUDAToolkit_VERSION MATCHES "^12\\.2\\.")
  # It cannot read the newer form of GCC 12's std::variant, which this turns off.
  string(APPEND CMAKE_CUDA_FLAGS " -U__cpp_concepts -D__cpp_concepts=201907L")
endif()
if(GPU_EXPLORER_WERROR)
  string(APPEND CMAKE_CUDA_FLAGS " --Werror all-warnings -Xcompiler=-Werror")
endif()

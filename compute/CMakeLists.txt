include(Kernels)

# One line registers a kernel. The order is the ladder's: our fastest last.
add_kernels(primitives cpu
  reduce_tree.cpp reduce_chunks.cpp
  scan_hillis_steele.cpp scan_blelloch.cpp scan_reduce_then_scan.cpp
  sort_bitonic.cpp sort_radix.cpp sort_standard.cpp
  histogram_private_copies.cpp)
add_kernels(primitives opencl textbook_family.cpp scan_decoupled_fallback.cpp sort_radix.cpp sort_sorted_tiles.cpp)
add_kernels(primitives cuda
  textbook_family.cu
  reduce_vectors.cu reduce_cub_warp.cu reduce_cub_block.cu reduce_cub_lambda.cu reduce_cub.cu
  scan_look_back.cu scan_cub_warp.cu scan_cub_block.cu scan_cub.cu
  sort_radix.cu sort_ranks.cu sort_cub_warp.cu sort_cub_block.cu sort_cub.cu
  histogram_banked_copies.cu histogram_cub.cu)
add_kernels(gemm cpu naive.cpp openblas.cpp)
add_kernels(gemm opencl textbook_family.cpp pipelined_family.cpp clblast.cpp)
add_kernels(gemm cuda textbook_family.cu pipelined.cu small_tiles.cu split_operands.cu split_halves.cu thin.cu
  dmma.cu wmma.cu wgmma.cu split_k.cu cublas.cpp)
add_kernels(transpose cpu naive.cpp tiled.cpp openblas.cpp)
add_kernels(transpose opencl textbook_family.cpp clblast.cpp)
add_kernels(transpose cuda textbook_family.cu cublas.cpp)
add_kernels(ldpc cpu packed.cpp chains_family.cpp layered.cpp vector.cpp receive_family.cpp)
add_kernels(ldpc opencl textbook_family.cpp doubled.cpp chains_family.cpp layered.cpp on_chip.cpp receive_family.cpp)
add_kernels(ldpc cuda textbook_family.cu doubled.cu chains_family.cu layered.cu paired.cu receive_family.cu)
add_kernels(options cpu scalar.cpp vector_family.cpp surface.cpp newton.cpp job.cpp)
add_kernels(options opencl textbook_family.cpp shared_density.cpp surface.cpp newton.cpp job_family.cpp)
add_kernels(options cuda textbook_family.cu shared_density.cu surface.cu newton.cu job_family.cpp)
add_kernels(arithmetic cpu chains.cpp)
add_kernels(arithmetic opencl chains.cpp)
add_kernels(arithmetic cuda chains.cu)
add_kernels(transfer cpu copy.cpp)
add_kernels(transfer opencl copy.cpp mapped_family.cpp)
add_kernels(transfer cuda copy.cpp pinned_family.cu)

configure_file(core/version.h.in core/version.h)
kernel_sources(cpu cpu_kernels)
kernel_sources(opencl opencl_kernels)
embed_sources(embedded)

# All but the kernels, which are listed above, and what goes into the other libraries.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^backends/(cuda|sim)/|^(agent|remote|simulator)/|^programs/runner/|^labs/.*/(cpu|opencl|cuda|capi|oai)/")
add_library(gpu-explorer-compute SHARED
  ${sources} backends/cuda/module_loader.cpp backends/sim/module_loader.cpp ${cpu_kernels} ${opencl_kernels} ${embedded}
  labs/primitives/cpu/last_pass.cpp labs/primitives/opencl/last_pass.cpp labs/ldpc/cpu/vector_decoder.cpp)
target_include_directories(gpu-explorer-compute PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set(opencl_version CL_TARGET_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120)
target_compile_definitions(gpu-explorer-compute PRIVATE ${opencl_version})
precompile_headers(gpu-explorer-compute ${common_headers} <CL/opencl.hpp> <compute/core/kernel.h>)
# errno and traps would stop loops from being vectorised. Neither flag changes a result.
target_compile_options(gpu-explorer-compute PRIVATE -fno-math-errno -fno-trapping-math)
target_link_libraries(gpu-explorer-compute
  PUBLIC fmt::fmt
  PRIVATE OpenMP::OpenMP_CXX OpenCL::OpenCL PkgConfig::CLBlast PkgConfig::OpenBLAS ICU::uc ${csv_library}
  nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# The component `agent` is all that another machine needs to lend its devices.
install(TARGETS gpu-explorer-compute COMPONENT agent)

# LDPC for C programs, which is installed with what it needs and nothing of Qt.
file(GLOB ldpc_library_sources CONFIGURE_DEPENDS labs/ldpc/capi/*.cpp)
add_library(gx-ldpc SHARED ${ldpc_library_sources})
target_link_libraries(gx-ldpc PRIVATE gpu-explorer-compute)
target_include_directories(gx-ldpc INTERFACE labs/ldpc/capi)
set_target_properties(gx-ldpc PROPERTIES SOVERSION 1 PUBLIC_HEADER labs/ldpc/capi/gx_ldpc.h)
install(TARGETS gx-ldpc)

# What OpenAirInterface loads. It stays in memory after dlclose, since a driver's threads may outlive that.
add_library(ldpc_gx MODULE labs/ldpc/oai/plugin.cpp)
target_include_directories(ldpc_gx PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ldpc_gx PRIVATE gx-ldpc)
target_link_options(ldpc_gx PRIVATE LINKER:-z,nodelete)
install(TARGETS ldpc_gx DESTINATION ${CMAKE_INSTALL_LIBDIR})

add_subdirectory(simulator)
add_subdirectory(programs/runner)
add_subdirectory(backends/sim)
add_subdirectory(agent)
add_subdirectory(remote)

file(GLOB exercises CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/exercises/*.exercise)
file(REMOVE_RECURSE ${simulator_folder}/exercises)
file(MAKE_DIRECTORY ${simulator_folder}/exercises)
foreach(exercise IN LISTS exercises)
  configure_file(${exercise} ${simulator_folder}/exercises/ COPYONLY)
endforeach()

if(CMAKE_CUDA_COMPILER)
  kernel_sources(cuda cuda_kernels)
  add_library(gpu-explorer-cuda MODULE
    backends/cuda/cuda_device.cpp backends/cuda/cublas_handle.cpp backends/cuda/clock.cu
    backends/cuda/footprints.cpp backends/cuda/module_entry.cpp)
  build_only_for(labs/gemm/cuda/wmma.cu 80-virtual 90-real)
  build_only_for(labs/gemm/cuda/dmma.cu 80-virtual 90-real)
  build_only_for(labs/gemm/cuda/wgmma.cu 90a-real)
  build_only_for(labs/gemm/cuda/split_k.cu 90a-real)
  build_only_for(labs/gemm/cuda/split_operands.cu 90a-real)
  build_only_for(labs/gemm/cuda/split_halves.cu 90a-real)
  build_only_for(labs/ldpc/cuda/paired.cu 90-real)
  target_sources(gpu-explorer-cuda PRIVATE ${cuda_kernels})
  target_link_libraries(gpu-explorer-cuda PRIVATE gpu-explorer-compute CUDA::cublas CUDA::cudart_static)
  # A loaded module does not inherit a path to cuBLAS. The last is where another machine may have it.
  set(search_path $ORIGIN ${CUDAToolkit_LIBRARY_DIR} /usr/local/cuda/lib64)
  set_target_properties(gpu-explorer-cuda PROPERTIES BUILD_RPATH "${search_path}" INSTALL_RPATH "${search_path}")
  install(TARGETS gpu-explorer-cuda DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT agent)
endif()

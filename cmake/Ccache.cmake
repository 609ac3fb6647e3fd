# Compiles through ccache where it is installed, so that a second build is mostly copying.
find_program(ccache_program ccache)
if(ccache_program AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env
    CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 CCACHE_INODECACHE=1 CCACHE_PCH_EXTSUM=1
    # Without the first two it refuses precompiled headers, and without the others, files that were just written.
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime
    ${ccache_program})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# GCC's precompiled header has other bytes each time that it is made. So ccache gets a fixed checksum for it,
# and hashes the headers that went into it instead, which -fpch-deps lists.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  string(APPEND CMAKE_DEPFILE_FLAGS_CXX " -fpch-deps")  # here, clang-tidy and editors never see it
endif()
function(precompile_headers target)
  target_precompile_headers(${target} PRIVATE ${ARGN})
  file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.gch.sum CONTENT ${target})
  # It holds the full paths of those headers, so it must never come from another checkout. This sets it apart.
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.cxx
    PROPERTIES COMPILE_FLAGS -frandom-seed=${PROJECT_BINARY_DIR})
endfunction()

# Turns the add_kernels lines into each back end's list of kernels, and embeds their source.

# compute/labs/LAB/BACKEND/NAME.EXT defines `Kernel gx::LAB::BACKEND_NAME()`. If NAME ends in _family, it returns
# `Kernels`: those that differ only in a flag or in a shared header. CUDA's textbook family runs on the simulator too.
function(add_kernels lab backend)
  list(TRANSFORM ARGN PREPEND compute/labs/${lab}/${backend}/)
  set_property(GLOBAL APPEND PROPERTY ${backend}_kernel_files ${ARGN})
  list(FILTER ARGN INCLUDE REGEX "/textbook_family\\.cu$")
  set_property(GLOBAL APPEND PROPERTY sim_kernel_files ${ARGN})
  set_property(GLOBAL APPEND PROPERTY labs ${lab})
endfunction()

# Sets `result` to a back end's kernel files, and a generated file that defines gx::BACKEND_kernels().
function(kernel_sources backend result)
  get_property(files GLOBAL PROPERTY ${backend}_kernel_files)
  foreach(path IN LISTS files)
    string(REGEX MATCH "^compute/labs/([^/]+)/([^/]+)/([^.]+)" _ ${path})
    set(factory ${CMAKE_MATCH_2}_${CMAKE_MATCH_3})
    set(lab ${CMAKE_MATCH_1})
    set(type Kernel)
    if(factory MATCHES "_family$")
      set(type Kernels)
    endif()
    string(APPEND declarations "namespace ${lab} { ${type} ${factory}(); }\n")
    string(APPEND additions "  register_kernels(kernels, {${lab}::${factory}()}, Backend::${backend}, \"${path}\");\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernel_list.cpp.in ${backend}_kernel_list.cpp)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
  set(${result} ${files} ${CMAKE_CURRENT_BINARY_DIR}/${backend}_kernel_list.cpp PARENT_SCOPE)
endfunction()

# Takes a file out of `cuda_kernels`, and builds it for the given architectures whatever the others are built for.
function(build_only_for path)
  cmake_path(GET path STEM name)
  add_library(${name}-kernel OBJECT ${path})
  set_target_properties(${name}-kernel PROPERTIES CUDA_ARCHITECTURES "${ARGN}" POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(${name}-kernel PRIVATE gpu-explorer-compute)
  list(REMOVE_ITEM cuda_kernels ${CMAKE_CURRENT_SOURCE_DIR}/${path})
  set(cuda_kernels ${cuda_kernels} $<TARGET_OBJECTS:${name}-kernel> PARENT_SCOPE)
endfunction()

# Sets `result` to a generated file that defines gx::embedded_sources().
function(embed_sources result)
  get_property(labs GLOBAL PROPERTY labs)
  list(REMOVE_DUPLICATES labs)
  set(files compute/core/portable.h compute/backends/opencl/fill_and_stall.cl compute/backends/opencl/unroll.cl)
  foreach(lab IN LISTS labs)
    file(GLOB lab_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
      labs/${lab}/*.h labs/${lab}/*reference.cpp labs/${lab}/*/*)
    list(APPEND files ${lab_files})
  endforeach()
  list(FILTER files EXCLUDE REGEX "capi/|oai/|tables/|plans\\.h|shift_table|problem\\.h$")

  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_sources.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedSources.cmake)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE dependencies)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${output} -P ${script}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS ${dependencies} ${script} COMMENT "Embedding kernel sources" VERBATIM)
  set(${result} ${output} PARENT_SCOPE)
endfunction()

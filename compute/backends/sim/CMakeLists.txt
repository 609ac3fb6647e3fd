find_program(simulator_compiler clang-19)
if(NOT simulator_compiler)
  message(NOTICE "Building no simulated device: there is no clang-19")
  return()
endif()

kernel_sources(sim families)
list(POP_BACK families kernel_list)
add_library(gpu-explorer-sim MODULE sim_device.cpp ../cuda/cuda_device.cpp ${kernel_list})
target_link_libraries(gpu-explorer-sim PRIVATE gpu-explorer-compute simulator)
set_source_files_properties(../cuda/cuda_device.cpp PROPERTIES COMPILE_OPTIONS "-include;sim/runtime_shorthands.h")
target_link_options(gpu-explorer-sim PRIVATE -Wl,--no-undefined)
install(TARGETS gpu-explorer-sim DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT agent)

# Compiles a family as a user's program is compiled, with one of the simulator's three sets of flags.
function(compile_for_simulator source flags output)
  file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR} ${source})
  cmake_path(GET output FILENAME name)
  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${name}.d)
  file(STRINGS ${simulator_folder}/${flags}.flags options)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${simulator_compiler} ${options} -std=c++20 -I. -isystem compute/simulator/include
      -include cuda_runtime.h ${ARGN} -MD -MF ${depfile} -MT ${output} ${source} -o ${output}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS ${PROJECT_SOURCE_DIR}/${source} ${simulator_folder}/${flags}.flags
    DEPFILE ${depfile} COMMENT "Compiling ${name} for the simulator" VERBATIM)
  target_sources(gpu-explorer-sim PRIVATE ${output})
endfunction()

foreach(family IN LISTS families)
  string(REGEX REPLACE ".*/labs/([^/]+)/.*" "\\1" lab ${family})
  file(CONFIGURE OUTPUT ${lab}.name CONTENT "${lab}\n")
  compile_for_simulator(${family} host ${CMAKE_CURRENT_BINARY_DIR}/${lab}.o
    -Xclang -fcuda-include-gpubinary -Xclang ${CMAKE_CURRENT_BINARY_DIR}/${lab}.name)
  foreach(flags checked counted)
    compile_for_simulator(${family} ${flags} ${simulator_folder}/${lab}.${flags}.ptx)
  endforeach()
endforeach()

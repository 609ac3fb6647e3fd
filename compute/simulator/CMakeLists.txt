# The interpreter and the runtime, which go into the device `sim` and into the runner of users' programs.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(simulator OBJECT ${sources})
set_target_properties(simulator PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(simulator PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(simulator SYSTEM PUBLIC include)
target_link_libraries(simulator PUBLIC fmt::fmt)
precompile_headers(simulator ${common_headers} <unordered_map>)
# The runner replaces malloc and limits its memory, neither of which a sanitiser survives.
target_compile_options(simulator PUBLIC -fno-sanitize=all
  PRIVATE -frounding-math -ffp-contract=off -fno-math-errno -fno-semantic-interposition)

# What compiling a program needs at run time. compute/core/installation.h finds this folder.
set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gpu-explorer)
set(simulator_folder ${folder} PARENT_SCOPE)
install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT agent PATTERN runner EXCLUDE PATTERN agent EXCLUDE)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*.h)
foreach(header IN LISTS headers)
  configure_file(${header} ${folder}/${header} COPYONLY)
endforeach()
# What these declare, cuda_runtime.h already has.
foreach(name cuda cuda_device_runtime_api cuda_profiler_api device_atomic_functions device_functions device_launch_parameters driver_types
    math_functions sm_20_atomic_functions vector_functions)
  file(CONFIGURE OUTPUT ${folder}/include/${name}.h CONTENT "")
endforeach()

# clang is stricter than nvcc about narrowing and `register`. The SDK's version chooses how <<<>>> is compiled.
set(common -x cuda -std=gnu++17 -nocudainc -nocudalib --cuda-path=/nonexistent --cuda-gpu-arch=sm_70
  -Xclang -target-sdk-version=12.0 -fdebug-compilation-dir=. -w -Wno-c++11-narrowing -Wno-register)
set(device ${common} --cuda-device-only --cuda-feature=+ptx70 -S -fno-verbose-asm)
set(checked ${device} -O0 -g -fstandalone-debug
  -Xclang -fsanitize=array-bounds,alignment -Xclang -fsanitize-recover=array-bounds,alignment)
set(counted ${device} -O3 -gline-tables-only -mllvm -unroll-runtime=false)
set(host ${common} --cuda-host-only -c -O0 -fPIC -gdwarf-4 -gline-tables-only)
foreach(flags checked counted host)
  list(JOIN ${flags} "\n" lines)
  file(CONFIGURE OUTPUT ${folder}/${flags}.flags CONTENT "${lines}\n")
endforeach()

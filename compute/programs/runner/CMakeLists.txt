pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)

# It starts several times for each edit, so it does without the rest of compute and its libraries.
add_executable(runner main.cpp confinement.cpp heap.cpp program_host.cpp serve.cpp
  ../../core/kernel_totals.cpp ../../core/simulation.cpp ../../core/text.cpp ../../io/replay_bytes.cpp
  ../../io/simulation_json.cpp)
target_link_libraries(runner PRIVATE simulator PkgConfig::Seccomp nlohmann_json::nlohmann_json backtrace ${CMAKE_DL_LIBS})
# libbacktrace comes with GCC, in a folder that clang does not search.
execute_process(COMMAND gcc -print-file-name=include OUTPUT_VARIABLE gcc_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_options(runner PRIVATE -O1 -idirafter${gcc_headers})
# A program finds the runtime in it, and needs these libraries even where it does not.
target_link_options(runner PRIVATE -fno-sanitize=all LINKER:--no-as-needed)
set_target_properties(runner PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${simulator_folder}
  BUILD_RPATH $ORIGIN/.. INSTALL_RPATH $ORIGIN/..)
install(TARGETS runner DESTINATION ${CMAKE_INSTALL_LIBDIR}/gpu-explorer COMPONENT agent)

find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support SHARED ${support_sources})
set_target_properties(test-support PROPERTIES DEFINE_SYMBOL "")  # the tests share its precompiled header
target_link_libraries(test-support PUBLIC gpu-explorer-app Qt6::Test)
precompile_headers(test-support ${ui_headers} <QTest>)
target_compile_options(test-support PUBLIC -O0)  # the work that they test is done elsewhere

# Lets clang-tidy read the tests without building them.
add_custom_target(tests-moc)

set(environment QT_QPA_PLATFORM=offscreen QTEST_FUNCTION_TIMEOUT=900000
  OMP_WAIT_POLICY=passive           # tests run side by side, so their idle threads must not spin
  POCL_WORK_GROUP_SPECIALIZATION=0  # or PoCL compiles each kernel again for every shape of launch
  GPU_EXPLORER_SAMPLING_MS=60)      # no test judges a speed

# Each *_test.cpp is a program, in build/bin/tests.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS tests)
  cmake_path(GET source STEM name)
  set(moc ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
  qt_generate_moc(${source} ${moc})
  add_custom_target(${name}-moc DEPENDS ${moc})
  add_dependencies(tests-moc ${name}-moc)

  add_executable(${name} ${source})
  add_dependencies(${name} ${name}-moc gpu-explorer)
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE test-support)
  target_precompile_headers(${name} REUSE_FROM test-support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# The longest start first.
set_tests_properties(exercises_test grade_test lessons_test course_test verify_test sim_verify_test gemm_test sample_programs_test PROPERTIES COST 100)

# It measures and asserts nothing, so it is built and run only by `./dev benchmark`.
add_executable(window_benchmark EXCLUDE_FROM_ALL ui/window_benchmark.cpp ui/large_input_benchmark.cpp ui/remote_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE test-support)
set_target_properties(window_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)

add_executable(command_benchmark EXCLUDE_FROM_ALL app/command_benchmark.cpp)
add_dependencies(command_benchmark gpu-explorer)
target_link_libraries(command_benchmark PRIVATE test-support)
set_target_properties(command_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)

add_executable(oai_benchmark EXCLUDE_FROM_ALL compute/labs/oai_benchmark.cpp)
add_dependencies(oai_benchmark ldpc_gx)
target_include_directories(oai_benchmark PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(oai_benchmark PRIVATE gx-ldpc fmt::fmt)
set_target_properties(oai_benchmark PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)

target_link_libraries(ldpc_library_test PRIVATE gx-ldpc)
target_link_libraries(confinement_test PRIVATE seccomp)
target_link_libraries(opencl_drivers_test PRIVATE OpenCL::OpenCL)
target_compile_definitions(opencl_drivers_test PRIVATE $<TARGET_PROPERTY:gpu-explorer-compute,COMPILE_DEFINITIONS>)

add_executable(relay remote/relay.cpp)
set_target_properties(relay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
foreach(user remote_commands_test remote_window_test window_benchmark)
  add_dependencies(${user} relay gpu-explorer)
endforeach()

enable_language(C)

# Drivers that fail. The old one gets its real name only inside its test, so that nothing else can load it.
add_library(broken-platform MODULE app/broken_platform.cpp)
add_library(old-driver MODULE app/old_driver.c)
add_dependencies(fault_test broken-platform old-driver)

add_executable(ldpc_example compute/labs/ldpc_example.c)
target_link_libraries(ldpc_example PRIVATE gx-ldpc)
set_target_properties(ldpc_example PROPERTIES C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
add_test(NAME ldpc_example COMMAND ldpc_example)

add_test(NAME include_rules COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-includes-test)

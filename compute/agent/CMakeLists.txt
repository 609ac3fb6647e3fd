add_executable(agent main.cpp opencl_solve.cpp ../programs/runner/serve.cpp)
target_link_libraries(agent PRIVATE gpu-explorer-compute OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_compile_definitions(agent PRIVATE ${opencl_version})
target_compile_options(agent PRIVATE -O1)
# An OpenCL file's host side finds launch() and scratch() in it.
set_target_properties(agent PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${simulator_folder} INSTALL_RPATH $ORIGIN/..)
install(TARGETS agent DESTINATION ${CMAKE_INSTALL_LIBDIR}/gpu-explorer COMPONENT agent)

foreach(header solve_in_cuda.h solve_in_opencl.h)
  configure_file(${header} ${simulator_folder}/${header} COPYONLY)
endforeach()
file(CONFIGURE OUTPUT ${simulator_folder}/plain.flags CONTENT "-x c++ -std=gnu++17 -O1 -c -fPIC -w -Wno-c++11-narrowing\n")

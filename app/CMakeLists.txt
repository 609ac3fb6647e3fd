# All but main is a library, so that tests can drive it with back ends of their own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gpu-explorer-app STATIC ${sources})
set_target_properties(gpu-explorer-app PROPERTIES AUTOMOC ON)
target_link_libraries(gpu-explorer-app PUBLIC gpu-explorer-ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(gpu-explorer-app PRIVATE ${ui_headers})

add_executable(gpu-explorer main.cpp)
target_link_libraries(gpu-explorer PRIVATE gpu-explorer-app)
add_dependencies(gpu-explorer gx-ldpc)
if(TARGET gpu-explorer-cuda)
  add_dependencies(gpu-explorer gpu-explorer-cuda)
endif()

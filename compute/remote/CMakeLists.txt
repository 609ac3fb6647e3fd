file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpu-explorer-remote SHARED ${sources})
target_link_libraries(gpu-explorer-remote PUBLIC gpu-explorer-compute PRIVATE cereal::cereal PkgConfig::Zstd)
target_compile_options(gpu-explorer-remote PRIVATE -O1)  # it waits for a network
precompile_headers(gpu-explorer-remote ${common_headers} <condition_variable> <filesystem> <thread>
  <compute/engine/engine.h> <compute/programs/child.h>)
install(TARGETS gpu-explorer-remote COMPONENT agent)

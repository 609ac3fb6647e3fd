file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(gpu-explorer-ui SHARED ${sources})
set_target_properties(gpu-explorer-ui PROPERTIES AUTOMOC ON)
target_compile_definitions(gpu-explorer-ui PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(gpu-explorer-ui
  PUBLIC gpu-explorer-compute Qt6::DBus Qt6::Widgets ${qscintilla_library}
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport Qt6::Svg)
install(TARGETS gpu-explorer-ui)

precompile_headers(gpu-explorer-ui ${ui_headers})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*)
qt_add_resources(gpu-explorer-ui resources PREFIX / BASE ${resources}
  FILES ${resources}/style.qss ${resources}/check.svg ${resources}/chevron.svg ${resources}/gpu-explorer.svg
  ${resources}/kernel-looks.txt ${resources}/h200.csv ${lessons})
qt_add_resources(gpu-explorer-ui glossary PREFIX / BASE ${PROJECT_SOURCE_DIR}/docs FILES ${PROJECT_SOURCE_DIR}/docs/glossary.md)

# A script: writes the text of each of FILES into the C++ file OUTPUT.
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"compute/core/sources.h\"
const std::map<std::string, std::string_view>& gx::embedded_sources() {
  static const std::map<std::string, std::string_view> sources{\n${entries}};
  return sources;
}
")

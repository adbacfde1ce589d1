# Writes OUTPUT, a C++ file that holds each of INPUTS (separated by |) under its file name.
string(REPLACE "|" ";" inputs "${INPUTS}")
set(entries "")
foreach(path IN LISTS inputs)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"runner/embedded.hpp\"

const actionnet::kit::EmbeddedFiles& actionnet::kit::embedded_files() {
  static const EmbeddedFiles files{
${entries}  };
  return files;
}
")

# evaclab_embed(FUNCTION file...) compiles the files into the harness, in the order given, as
#   std::span<const evaclab::EmbeddedFile> evaclab::FUNCTION();
function(evaclab_embed function)
  set(blobs "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    string(APPEND blobs
           "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n${symbol}_end: .popsection)\");\n"
           "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()

  # Compiler caches do not see what the assembler includes, so the source changes with the files.
  set(digests "")
  foreach(file IN LISTS ARGN)
    file(MD5 ${file} digest)
    string(APPEND digests "// ${digest}\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <vector>

#include "harness/support/embedded.hpp"

@digests@@blobs@
namespace evaclab {
std::span<const EmbeddedFile> @function@() {
  static const std::vector<EmbeddedFile> files = {
@entries@  };
  return files;
}
}  // namespace evaclab
]])
  target_sources(evaclab_harness PRIVATE ${source})
endfunction()

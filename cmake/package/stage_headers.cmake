# cmake -DSOURCE=DIR -DSTAGE=DIR -DDIGEST_HEADER=FILE -DVERSION=TEXT -P stage_headers.cmake
#
# Copies the headers that plugins may include, and all that those include, to STAGE, and writes
# their digest. A change to any of them thereby changes the plugin ABI.
cmake_minimum_required(VERSION 3.25)

file(GLOB pending RELATIVE ${SOURCE} ${SOURCE}/heap/api/*.hpp ${SOURCE}/mutators/*.hpp
     ${SOURCE}/mutators/containers/*.hpp ${SOURCE}/policies/testing.hpp)
set(headers "")
while(pending)
  list(POP_FRONT pending header)
  if(NOT header IN_LIST headers AND EXISTS ${SOURCE}/${header})
    list(APPEND headers ${header})
    file(STRINGS ${SOURCE}/${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
    list(APPEND pending ${includes})
  endif()
endwhile()
list(SORT headers)

file(REMOVE_RECURSE ${STAGE})
set(digest "")
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  file(COPY ${SOURCE}/${header} DESTINATION ${STAGE}/${folder})
  file(SHA256 ${SOURCE}/${header} header_digest)
  string(SHA256 digest "${digest}${header_digest}")
endforeach()
string(SUBSTRING ${digest} 0 12 digest)
file(CONFIGURE OUTPUT ${DIGEST_HEADER}
     CONTENT "#pragma once\n\n#define EVACLAB_HEADER_DIGEST \"${VERSION}-${digest}\"\n")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# GCC 12 reports overlapping copies inside std::string that cannot happen, and takes the
# sources that a folder's unit includes for headers.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast
                    -Wnon-virtual-dtor -Wno-missing-field-initializers -Wno-restrict
                    -Wno-subobject-linkage -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

# Compaction counts bits for every reference.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-mpopcnt)
endif()

if(EVACLAB_CHECKED)
  add_compile_definitions(EVACLAB_CHECKED)
endif()
if(EVACLAB_SANITIZER)
  add_compile_options(-fsanitize=${EVACLAB_SANITIZER} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${EVACLAB_SANITIZER})
  add_compile_definitions(EVACLAB_SANITIZED)
endif()

find_package(Java 17 REQUIRED COMPONENTS Development)
include(UseJava)

set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(subject SOURCES Subject.java ENTRY_POINT Subject)

evaclab_test(jvm_tests USES evaclab_program evaclab_test_support)
target_compile_definitions(jvm_tests PRIVATE EVACLAB_JAVA="${Java_JAVA_EXECUTABLE}"
                           EVACLAB_SUBJECT="${CMAKE_CURRENT_BINARY_DIR}/subject.jar")
add_dependencies(jvm_tests subject)

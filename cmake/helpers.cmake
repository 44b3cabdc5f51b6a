# Strict warnings for one of our own targets. They are errors only in Salvo's own build, and are never exported.
function(salvo_strict target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Wno-missing-field-initializers  # Options are structs with defaults, filled by designated initialisers.
    $<$<BOOL:${salvo_IS_TOP_LEVEL}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC bug 105329: false alarms inside std::string.
  endif()
endfunction()

# Sets `variable` to the C++ sources in the given folders.
function(salvo_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

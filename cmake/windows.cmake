# What salvo::sim, and every program that links it, need on Windows.

# The manifest makes arguments and file names UTF-8. A linker drops resources from a library, so it is an object.
add_library(salvo_manifest OBJECT ${PROJECT_SOURCE_DIR}/framework/src/platform/windows/base/manifest.rc)
add_dependencies(salvo_sim salvo_manifest)
install(FILES $<TARGET_OBJECTS:salvo_manifest> DESTINATION ${CMAKE_INSTALL_LIBDIR} RENAME salvo-manifest.obj COMPONENT library)
target_link_libraries(salvo_sim INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:salvo_manifest>>
  $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/salvo-manifest.obj>)

if(MINGW)
  # GCC does not align the stack for the AVX vectors that it spills there, so no move may demand alignment.
  target_compile_options(salvo_sim PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  # For mingw_runtime.cpp, and as much stack as on Linux.
  target_link_options(salvo_sim PUBLIC -static LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc,--stack=8388608)
endif()

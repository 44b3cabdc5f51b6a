# Emscripten, with WebAssembly's vectors and exceptions, and without threads. web.py says where it is.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SALVO_EMSCRIPTEN)
include(${SALVO_EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
# A build's own level comes later. This one spares configure checks from building Emscripten's libraries for debugging.
set(CMAKE_C_FLAGS_INIT "-O1 -msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})

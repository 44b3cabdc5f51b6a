# The workloads `tick` and `collide` alone, for the desktop and for WebAssembly. `compare` builds and runs both.
add_executable(salvo-kernel-times EXCLUDE_FROM_ALL main.cpp ../micro/tick.cpp ../micro/collision.cpp ../micro/expert.cpp)
salvo_strict(salvo-kernel-times)
target_include_directories(salvo-kernel-times PRIVATE ..)
target_link_libraries(salvo-kernel-times PRIVATE salvo::sim salvo_kernels)
if(EMSCRIPTEN)
  target_link_options(salvo-kernel-times PRIVATE -O1 -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
endif()

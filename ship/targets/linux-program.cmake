set_target_properties(${program} PROPERTIES INSTALL_RPATH $ORIGIN/lib BUILD_WITH_INSTALL_RPATH ON)
target_sources(${program} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/linux_older_glibc.cpp)

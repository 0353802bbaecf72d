# find_package(Regulus) gives Regulus::regulus, the shared library, and Regulus::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/RegulusTargets.cmake)

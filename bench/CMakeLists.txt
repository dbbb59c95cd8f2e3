find_package(PkgConfig REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET pixman-1 sdl2)

# Each NAME_bench.c is the program bench_NAME. The target `bench` runs them one at a time, so that none
# disturbs another's timing.
file(GLOB sources CONFIGURE_DEPENDS *_bench.c)
set(runs)
foreach(source ${sources})
    string(REGEX REPLACE "^.*/(.*)_bench\\.c$" "bench_\\1" program ${source})
    add_executable(${program} ${source} bench.c)
    target_link_libraries(${program} PRIVATE age_internals PkgConfig::PEERS)
    target_compile_definitions(${program} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  BUILD_DIR="${PROJECT_BINARY_DIR}")
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    list(APPEND runs COMMAND ${program})
endforeach()
add_custom_target(bench ${runs} WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
add_dependencies(bench_script agevm)
add_dependencies(bench_startup demo)

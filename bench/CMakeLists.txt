set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The only one that Windows builds too.
add_executable(window_frames window_frames.c)
target_link_libraries(window_frames PRIVATE age_player age_internals)
if(WIN32)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET pixman-1 sdl2)

add_library(age_bench_support STATIC bench.c command.c large_game.c patched_game.c retail_game.c)
target_link_libraries(age_bench_support PUBLIC age_internals PkgConfig::PEERS)
target_compile_definitions(age_bench_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                    BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(age_bench_support agevm)

# Each NAME_bench.c is the program bench_NAME. The target `bench` runs them one at a time, so that none
# disturbs another's timing.
file(GLOB sources CONFIGURE_DEPENDS *_bench.c)
set(runs)
foreach(source ${sources})
    string(REGEX REPLACE "^.*/(.*)_bench\\.c$" "bench_\\1" program ${source})
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE age_bench_support)
    list(APPEND runs COMMAND ${program})
endforeach()
target_link_libraries(bench_idle PRIVATE age_player)
target_link_libraries(bench_playing PRIVATE age_player)
target_link_libraries(bench_library PRIVATE age_player)
add_custom_target(bench ${runs} WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
add_dependencies(bench demo null_sink no_tracing)

add_executable(file_floor file_floor.c)
target_link_libraries(file_floor PRIVATE pthread)
add_dependencies(bench_script file_floor)

add_library(no_sleep MODULE no_sleep.c)
target_include_directories(no_sleep PRIVATE ${PROJECT_SOURCE_DIR}/src ${PEERS_INCLUDE_DIRS})
set_target_properties(no_sleep PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(bench_startup no_sleep)

# The same program twice. The second has a VM of its own, without any of the code that makes trace events.
file(GLOB_RECURSE vm_sources ${PROJECT_SOURCE_DIR}/src/vm/*.c)
add_library(null_sink_main OBJECT null_sink.c)
target_link_libraries(null_sink_main PRIVATE age_internals)
foreach(program null_sink no_tracing)
    add_executable(${program} EXCLUDE_FROM_ALL ${vm_sources})
    target_link_libraries(${program} PRIVATE null_sink_main age_internals)
    set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
target_compile_definitions(no_tracing PRIVATE AGEVM_WITHOUT_TRACING)

# `make bench-windows` runs this one.
add_executable(under_wine under_wine.c)
target_link_libraries(under_wine PRIVATE age_bench_support)
add_dependencies(under_wine demo window_frames)

# The peer of browser_bench.ts, which `make bench-web` runs.
add_executable(frame_times frame_times.c)
target_link_libraries(frame_times PRIVATE age_bench_support age_player)
target_link_options(frame_times PRIVATE LINKER:--wrap=age_fastest_kernels)

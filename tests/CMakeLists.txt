find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

if(WIN32)
    set(system windows)
    set(drive Z:) # where Wine shows the machine's own files
else()
    set(system posix)
endif()
file(GLOB support CONFIGURE_DEPENDS support/*.c support/${system}/*.c)
add_library(age_test_support STATIC ${support})
target_link_libraries(age_test_support PUBLIC age_internals PkgConfig::CMOCKA)
target_include_directories(age_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(age_test_support PRIVATE SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}"
                                                    BUILD_DIR="${drive}${PROJECT_BINARY_DIR}"
                                                    PROGRAM="${drive}$<TARGET_FILE:agevm>")

# Each folder of C files is one program, test_FOLDER, and each NAME_test.c in it the CTest test FOLDER.NAME.
# Linking a sanitized program for every file would take longer than running them all.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
file(GLOB all_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
if(WIN32)
    # These are about what Windows lacks: an install, the fuzzers, X11, a shell, signals and glibc's heap.
    set(posix_only "^(install/|fuzz/|player/window_|cli/output_test|files/output_folder_|saves/(folder|soak)_)")
    list(FILTER suites EXCLUDE REGEX ${posix_only})
    list(FILTER all_sources EXCLUDE REGEX ${posix_only})
else()
    list(FILTER suites EXCLUDE REGEX "^windows/")
endif()
if(NOT AGEVM_PLAYER)
    list(FILTER suites EXCLUDE REGEX "^player/")
endif()
if(NOT AGEVM_FFMPEG)
    list(FILTER suites EXCLUDE REGEX "^audio/")
endif()
foreach(suite ${suites})
    get_filename_component(folder ${suite} DIRECTORY)
    if(NOT TARGET test_${folder})
        set(sources ${all_sources})
        list(FILTER sources INCLUDE REGEX "^${folder}/")
        add_executable(test_${folder} ${sources} main.c)
        target_link_libraries(test_${folder} PRIVATE age_test_support)
        set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    endif()
    string(REGEX REPLACE "^.*/(.*)_test\\.c$" "\\1" name ${suite})
    add_test(NAME ${folder}.${name} COMMAND test_${folder} ${name})
    set_tests_properties(${folder}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()

# Each folder under scenes/ is the CTest test scenes.FOLDER.
add_executable(test_scenes run_scenes.c)
target_link_libraries(test_scenes PRIVATE age_test_support)
set_target_properties(test_scenes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/scenes scenes/*)
foreach(area ${areas})
    add_test(NAME scenes.${area} COMMAND test_scenes ${area})
endforeach()

if(AGEVM_PLAYER)
    target_link_libraries(test_player PRIVATE age_player)
endif()

# The tests of sound and movies encode their own clips, as the demo does.
if(AGEVM_FFMPEG)
    if(NOT WIN32)
        pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
        target_sources(test_audio PRIVATE ${PROJECT_SOURCE_DIR}/demo/studio/encode.c)
        target_link_libraries(test_audio PRIVATE PkgConfig::ENCODERS)
    endif()
    target_include_directories(test_audio PRIVATE ${PROJECT_SOURCE_DIR}/demo/studio)
endif()

# The tests of an installed copy install this build, and compile a host against it.
if(TARGET test_install)
    set(host_compiler ${CMAKE_C_COMPILER})
    if(AGEVM_SANITIZE)
        string(APPEND host_compiler " -fsanitize=address,undefined")
    endif()
    target_compile_definitions(test_install PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}" COMPILE_COMMAND="${host_compiler}"
                               LIBRARY_FOLDER="${CMAKE_INSTALL_LIBDIR}" HAS_DECODERS=$<BOOL:${AGEVM_FFMPEG}>
                               HAS_WINDOW=$<BOOL:${AGEVM_PLAYER}>)
    add_dependencies(test_install agevm_library demo manual)
endif()

if(TARGET test_fuzz)
    target_link_libraries(test_fuzz PRIVATE age_fuzz_targets)
endif()

# A system header is refused outside platform/, and only there.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(CONFIGURE OUTPUT ${headers}/engine/clock.c CONTENT "#include <stdio.h>\n#include <unistd.h>\n")
file(CONFIGURE OUTPUT ${headers}/platform/clock.c CONTENT "#include <windows.h>\n")
add_test(NAME build.headers COMMAND ${CMAKE_COMMAND} -DFOLDER=${headers} -P ${PROJECT_SOURCE_DIR}/cmake/CheckHeaders.cmake)
set_tests_properties(build.headers PROPERTIES PASS_REGULAR_EXPRESSION "engine/clock.c: #include <unistd.h>"
                                              FAIL_REGULAR_EXPRESSION "windows.h;stdio.h")

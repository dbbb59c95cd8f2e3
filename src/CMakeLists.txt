find_package(PkgConfig REQUIRED)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET freetype2 harfbuzz)
pkg_check_modules(BIDI REQUIRED IMPORTED_TARGET fribidi)
find_library(UNISTRING unistring REQUIRED)
if(WIN32)
    set(system windows)
    set(other_systems "web/|posix/")
    set(system_libraries dwrite ole32 shell32 uuid)
elseif(EMSCRIPTEN)
    set(other_systems "windows/|posix/(charset|folder_lock|fonts|own_files)") # the rest of POSIX is Emscripten's
else()
    pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET fontconfig)
    pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)
    set(system posix)
    set(other_systems "web/|windows/")
    set(system_libraries PkgConfig::FONTCONFIG ${CMAKE_DL_LIBS})
    set(editor_library PkgConfig::EDIT)
endif()

# Only platform/ may include a system header.
file(GLOB_RECURSE all_files CONFIGURE_DEPENDS *.c *.h)
set(check_headers ${PROJECT_SOURCE_DIR}/cmake/CheckHeaders.cmake)
add_custom_command(OUTPUT headers_checked DEPENDS ${all_files} ${check_headers}
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -P ${check_headers}
                   COMMAND ${CMAKE_COMMAND} -E touch headers_checked)
add_custom_target(age_check_headers DEPENDS headers_checked)

# The library.
set(core platform base model trace vm engine formats lang media game machine session)
if(AGEVM_THREADS)
    find_package(Threads REQUIRED)
    set(threads_library Threads::Threads)
    set(unused_threads no_threads)
else()
    set(unused_threads threads)
endif()
age_layer(base LIBRARIES m)
age_layer(platform USES base LIBRARIES ${threads_library} ${system_libraries}
          EXCLUDE "/(line_editor|${unused_threads})\\.c$|/platform/(${other_systems})")
target_compile_definitions(age_platform PRIVATE _FILE_OFFSET_BITS=64) # archives pass 2 GB on 32 bits too
age_layer(model USES base LIBRARIES PkgConfig::BIDI ${UNISTRING})
age_layer(trace USES base model LIBRARIES PkgConfig::JANSSON)
age_layer(vm USES base model trace)
# Clang takes many minutes over the executor's computed jumps with more than ASan. `make test` gives it UBSan.
if(AGEVM_FUZZ)
    set_property(SOURCE vm/fast/executor.c PROPERTY COMPILE_OPTIONS
                 -O0 -fno-sanitize=fuzzer-no-link,undefined,float-cast-overflow)
endif()
age_layer(engine USES base model trace vm)
age_layer(formats USES base model
          LIBRARIES PkgConfig::ZLIB PkgConfig::ZSTD PkgConfig::PNG PkgConfig::JANSSON PkgConfig::ZIP)
age_layer(media USES base model LIBRARIES PkgConfig::FONTS)
age_layer(lang USES base model formats)
include(${PROJECT_SOURCE_DIR}/cmake/KnownSymbols.cmake)
age_embed_known_symbols(age_lang)
age_layer(game USES base model formats lang)
age_layer(machine USES base model trace vm engine formats lang media game)
age_layer(session USES ${core} LIBRARIES PkgConfig::JANSSON)
# Front ends see a game only through its session.
set(front_end ${core})
list(REMOVE_ITEM front_end engine vm)
age_layer(api USES ${front_end})
target_compile_definitions(age_api PRIVATE AGEVM_VERSION="${PROJECT_VERSION}")

# libagevm exports only what include/agevm declares, and links nothing that is under the GPL. Releases only add
# to its interface, so the soname stays.
list(TRANSFORM core PREPEND age_ OUTPUT_VARIABLE core_layers)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
if(NOT AGEVM_STATIC)
    add_library(agevm_library SHARED)
    target_link_libraries(agevm_library PRIVATE ${core_layers} age_api)
    target_link_options(agevm_library PRIVATE LINKER:--version-script=${exports})
    set_target_properties(agevm_library PROPERTIES OUTPUT_NAME agevm SOVERSION 1 LINK_DEPENDS ${exports})
endif()

# What only the program has.
set(program tools app debug cli)
age_layer(tools USES ${core} LIBRARIES PkgConfig::JANSSON PkgConfig::BIDI ${UNISTRING})
age_layer(app USES ${core} tools LIBRARIES PkgConfig::JANSSON)
if(EMSCRIPTEN)
    add_subdirectory(web) # in place of the command line, the debugger and the window
    return()
endif()
age_layer(debug USES ${core} tools LIBRARIES PkgConfig::JANSSON ${editor_library})
target_sources(age_debug PRIVATE platform/${system}/line_editor.c) # keeps libedit out of the library
age_layer(cli USES ${core} ${program} player LIBRARIES PkgConfig::JANSSON)
target_compile_definitions(age_cli PRIVATE AGEVM_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/agevm)
set_property(SOURCE cli/window.c PROPERTY COMPILE_DEFINITIONS AGEVM_DATA_FROM_PROGRAM="${data_from_program}")

# Every layer with its private headers: what the tests and the benchmarks link.
set(layers ${core} api ${program})
list(REMOVE_ITEM layers cli)
list(TRANSFORM layers PREPEND age_)
add_library(age_internals STATIC)
target_link_libraries(age_internals PUBLIC ${layers})
target_include_directories(age_internals INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)

add_executable(agevm)
add_dependencies(agevm age_check_headers)
target_link_libraries(agevm PRIVATE age_cli ${layers})
set_target_properties(agevm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# age_module(NAME SYMBOL) makes the layer NAME what age_load_module() finds SYMBOL in: agevm-NAME.so, which is loaded
# on first use, or in a static build a part of the program.
function(age_module name symbol)
    if(AGEVM_STATIC)
        if(WIN32)
            file(CONFIGURE OUTPUT ${name}.def CONTENT "EXPORTS ${symbol} DATA\n")
            target_link_options(age_${name} INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/${name}.def)
        else()
            target_link_options(age_${name} INTERFACE LINKER:--export-dynamic-symbol=${symbol})
        endif()
        target_link_libraries(agevm PRIVATE age_${name})
        return()
    endif()
    add_library(agevm_${name} MODULE)
    target_link_libraries(agevm_${name} PRIVATE age_${name})
    set_target_properties(agevm_${name} PROPERTIES PREFIX "" OUTPUT_NAME agevm-${name}
                                                   LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_options(agevm_${name} PRIVATE LINKER:-Bsymbolic) # a host's names cannot take over its own
    set_target_properties(agevm PROPERTIES ENABLE_EXPORTS ON)
    add_dependencies(agevm agevm_${name})
    install(TARGETS agevm_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/agevm)
endfunction()
file(RELATIVE_PATH modules_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/agevm)
set_property(SOURCE platform/posix/own_files.c PROPERTY COMPILE_DEFINITIONS AGEVM_MODULES_FROM_PROGRAM="${modules_from_program}"
                                                                          AGEVM_STATIC=$<BOOL:${AGEVM_STATIC}>)

# The window calls back into the program that loads it.
if(AGEVM_PLAYER)
    pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
    age_layer(player USES ${front_end} app LIBRARIES PkgConfig::SDL)
    target_compile_definitions(age_player PUBLIC SDL_MAIN_HANDLED)
    if(WIN32) # SDL would rename main(), and mark the tests too as having a window
        set_target_properties(PkgConfig::SDL PROPERTIES INTERFACE_COMPILE_OPTIONS "" INTERFACE_LINK_OPTIONS "")
    endif()
    age_module(player age_player_module)
endif()

# The decoders need nothing of whoever loads them, so they serve the library too.
if(AGEVM_FFMPEG)
    pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat>=58.76 libavcodec libavutil libswresample)
    age_layer(ffmpeg USES base model media LIBRARIES PkgConfig::FFMPEG)
    age_module(ffmpeg age_decoder_module_3)
    if(AGEVM_STATIC)
        target_link_libraries(age_internals PUBLIC age_ffmpeg)
    else()
        add_dependencies(age_internals agevm_ffmpeg)
    endif()
endif()

# The engine for the browser: agevm.wasm, and its loader agevm.js. web/tools/build.ts makes the site of them.
pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswresample)
age_layer(ffmpeg USES base model media LIBRARIES PkgConfig::FFMPEG)
age_layer(web USES ${front_end} app LIBRARIES PkgConfig::JANSSON)
target_compile_definitions(age_web PRIVATE AGEVM_VERSION="${PROJECT_VERSION}")

# As an archive, the tools give only what the app calls.
add_library(age_some_tools STATIC)
target_link_libraries(age_some_tools PRIVATE age_tools)

add_executable(agevm)
add_dependencies(agevm age_check_headers)
target_link_libraries(agevm PRIVATE ${core_layers} age_app age_web age_ffmpeg age_some_tools)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)
target_link_options(agevm PRIVATE --no-entry -sEXPORTED_FUNCTIONS=@${exports} -sEXPORTED_RUNTIME_METHODS=FS,ccall
                    -sMODULARIZE -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=locateFile -sDYNAMIC_EXECUTION=0
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sSTACK_SIZE=2MB LINKER:--stack-first
                    -Wno-version-check) # see scripts/with-emscripten
set_target_properties(agevm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports})
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${PROJECT_BINARY_DIR}/emscripten-licence.txt COPYONLY)

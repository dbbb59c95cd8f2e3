# The decoders are a module that media/decoders.c loads on first use, so FFmpeg is on no other link line.
pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec libavutil libswresample libswscale)

add_library(agevm_ffmpeg MODULE memory_input.c module.c stream.c)
target_include_directories(agevm_ffmpeg PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(agevm_ffmpeg PRIVATE PkgConfig::FFMPEG)
set_target_properties(agevm_ffmpeg PROPERTIES PREFIX "" OUTPUT_NAME agevm-ffmpeg
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(age_internals agevm_ffmpeg)
install(TARGETS agevm_ffmpeg LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/agevm)

file(RELATIVE_PATH folder_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/agevm)
set(places AGEVM_MODULE_NAME="agevm-ffmpeg${CMAKE_SHARED_MODULE_SUFFIX}" AGEVM_MODULE_FOLDER_FROM_LIBRARY="agevm"
           AGEVM_MODULE_FOLDER_FROM_PROGRAM="${folder_from_program}")
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/media/decoders.c TARGET_DIRECTORY age_media
             PROPERTY COMPILE_DEFINITIONS ${places})

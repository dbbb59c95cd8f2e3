# cmake -DFOLDER=src -P CheckHeaders.cmake fails if a file outside platform/ includes a system header.
# Allowed are ISO C, the compiler's intrinsics, and the libraries that every port builds.
set(allowed assert ctype errno float inttypes limits locale math setjmp signal stdalign stdarg stdatomic stdbool stddef
            stdint stdio stdlib stdnoreturn string time uchar wchar "[a-z]mmintrin" arm_neon "simde/.+"
            "agevm/.+" fribidi ft2build hb jansson png "uni(ctype|gbrk|lbrk|norm|width)" zip zlib zstd "SDL.*" "lib(av|sw)[a-z]+/.+")
list(JOIN allowed "|" allowed)

file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.c ${FOLDER}/*.h)
list(FILTER files EXCLUDE REGEX "^platform/")
foreach(file ${files})
    file(STRINGS ${FOLDER}/${file} includes REGEX "^[ \t]*#[ \t]*include[ \t]*<")
    list(FILTER includes EXCLUDE REGEX "<(${allowed})\\.h>")
    if(includes)
        message(SEND_ERROR "${file}: ${includes}: only platform/ may include a system header")
    endif()
endforeach()

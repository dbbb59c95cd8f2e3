# How scripts/build-libraries builds each library, for every target. Only the parts that agevm uses are built, and
# where a list of files does, the library's own build system is skipped: its checks take longer than the compiling.
#
# A recipe runs in an empty folder, reads the sources in $src and installs into $prefix. The target gives it $cc, $cxx,
# $ar, $cflags, the command ${cmake[@]} and the options ${more[@]}.
# shellcheck shell=bash disable=SC2154

# The source package of each library that is not named after it.
# shellcheck disable=SC2034
declare -A packages=([libpng]=libpng1.6 [sdl2]=libsdl2)

# compile NAME FLAGS FILE... makes libNAME.a.
compile() {
    local name=$1 flags=$2
    shift 2
    # shellcheck disable=SC2086 # one word for each flag
    printf '%s\0' "$@" | xargs -0 -P"$jobs" -n2 "$cc" $cflags $flags "${more[@]}" -w -I. -I"$prefix/include" -c
    rm -f "$prefix/lib/lib$name.a"
    "$ar" rcs "$prefix/lib/lib$name.a" ./*.o
}

# describe MODULE LIBRARIES [VERSION] writes the pkg-config file.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: ${3:-${version#*:}}" "Cflags: -I$prefix/include" \
        "Libs: -L$prefix/lib $2" >"$prefix/lib/pkgconfig/$1.pc"
}

# with_cmake OPTION... configures, builds and installs.
with_cmake() {
    "${cmake[@]}" -S "$src" -B . -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER="$(command -v "$cc")" \
        -DCMAKE_C_FLAGS="$cflags -w" -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
        "$@" "${more[@]}"
    ninja -j"$jobs" install
}

recipe_zlib() {
    cp "$src"/{zlib,zconf}.h "$prefix/include"
    compile z -DHAVE_UNISTD_H "$src"/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c \
        "$src"/gz{close,lib,read,write}.c
    describe zlib -lz
}

recipe_libzstd() {
    cp "$src"/lib/zstd{,_errors}.h "$prefix/include"
    compile zstd '-DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0 -DZSTD_NO_TRACE' "$src"/lib/{common,compress,decompress}/*.c
    describe libzstd -lzstd
}

recipe_libpng() {
    cp "$src"/{png,pngconf}.h "$prefix/include"
    cp "$src/scripts/pnglibconf.h.prebuilt" "$prefix/include/pnglibconf.h"
    compile png -DPNG_ARM_NEON_OPT=0 \
        "$src"/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
    describe libpng '-lpng -lz -lm'
}

recipe_jansson() {
    cp "$src/src/jansson.h" "$src/android/jansson_config.h" "$prefix/include"
    touch jansson_private_config.h
    compile jansson '-DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_ATOMIC_BUILTINS -DHAVE_SCHED_H -DHAVE_SCHED_YIELD' \
        "$src"/src/*.c
    describe jansson -ljansson
}

recipe_libzip() {
    with_cmake -DZLIB_INCLUDE_DIR="$prefix/include" -DZLIB_LIBRARY="$prefix/lib/libz.a" \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF \
        -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF
    describe libzip '-lzip -lz'
}

# TrueType and OpenType outlines, with the automatic hinter that media/fonts.c asks for.
recipe_freetype() {
    cp -r "$src"/include/{ft2build.h,freetype} "$prefix/include"
    grep -E '\b(autofit|tt_driver|cff_driver|psaux|psnames|pshinter|sfnt|ft_smooth|ft_raster1)_' \
        "$src/include/freetype/config/ftmodule.h" >"$prefix/include/freetype/config/ftmodule.h"
    sed -i -E '/^#define FT_CONFIG_OPTION_(USE_LZW|USE_ZLIB|ADOBE_GLYPH_LIST|MAC_FONTS|SVG)$/d' \
        "$prefix/include/freetype/config/ftoption.h"
    compile freetype -DFT2_BUILD_LIBRARY \
        "$src"/src/base/ft{base,bbox,bdf,bitmap,debug,glyph,init,mm,stroke,synth,system,type1}.c \
        "$src"/src/{autofit/autofit,truetype/truetype,cff/cff,psaux/psaux,psnames/psnames,pshinter/pshinter}.c \
        "$src"/src/{sfnt/sfnt,smooth/smooth,raster/raster}.c
    describe freetype2 -lfreetype
}

# Line breaks, graphemes, widths and a few properties of characters. A function that is missing at link time has a
# file of its own to add here.
recipe_libunistring() {
    local header
    mkdir -p "$prefix/include/unistring"
    for header in unitypes unistr unilbrk uniwidth unictype unigbrk uninorm; do
        cp "$src/lib/$header.in.h" "$prefix/include/$header.h"
    done
    cp "$src"/lib/{localcharset.h,unistring/cdefs.h,unistring/inline.h} "$prefix/include/unistring"
    echo '#include <stdbool.h>' >"$prefix/include/unistring/stdbool.h"
    echo '#include <stdint.h>' >"$prefix/include/unistring/stdint.h"
    echo '#define LIBUNISTRING_DLL_VARIABLE' >"$prefix/include/unistring/woe32dll.h"
    printf '#define %s\n' 'IN_LIBUNISTRING 1' 'HAVE_INLINE 1' _GL_ATTRIBUTE_{CONST,PURE,MAYBE_UNUSED} _GL_UNUSED \
        >config.h
    compile unistring "-I$src/lib" "$src"/lib/unilbrk/{u8-width-linebreaks,u{8,32}-possible-linebreaks,lbrktables}.c \
        "$src"/lib/unictype/{ctype_{alnum,alpha,digit},categ_{none,of,test},joining{group,type}_of}.c \
        "$src"/lib/unictype/pr_{default_ignorable_code_point,extended_pictographic,logical_order_exception}.c \
        "$src"/lib/unigbrk/{u32-grapheme-breaks,uc-gbrk-prop}.c \
        "$src"/lib/uninorm/{composition,canonical-decomposition,decomposition-table}.c \
        "$src"/lib/{uniwidth/width,unistr/u8-mbtouc-unsafe,unistr/u8-mbtouc-unsafe-aux}.c
    describe libunistring -lunistring
}

recipe_fribidi() {
    cp "$src"/lib/fribidi*.h "$prefix/include"
    printf '#define FRIBIDI%s\n' ' "fribidi"' '_NAME "GNU FriBidi"' '_SIZEOF_INT 4' '_LIB_STATIC' \
        >"$prefix/include/fribidi-config.h"
    compile fribidi '-DHAVE_STDLIB_H -DHAVE_STRING_H -DHAVE_STRINGIZE -DSTDC_HEADERS' \
        "$src"/lib/fribidi-{bidi,bidi-types,brackets,mirroring,run}.c
    describe fribidi -lfribidi
}

# Shaping alone. Built so, it needs no C++ library.
recipe_harfbuzz() {
    cp "$src"/src/hb*.h "$prefix/include"
    compile harfbuzz '-DHB_TINY -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics' "$src/src/harfbuzz.cc"
    describe harfbuzz '-lharfbuzz -lm'
}

recipe_cmocka() {
    cp "$src"/include/cmocka{,_private}.h "$prefix/include"
    compile cmocka "$(echo -DHAVE_{{MALLOC,INTTYPES,SIGNAL,STRINGS,IO}_H,SNPRINTF,VSNPRINTF})" "$src/src/cmocka.c"
    describe cmocka -lcmocka
}

# Only what ffmpeg/module.c allows, all under the LGPL.
recipe_ffmpeg() {
    "$src/configure" --prefix="$prefix" --cc="$cc" --ar="$ar" --extra-cflags="$cflags -w" --optflags=-O2 \
        --disable-{everything,autodetect,programs,doc,network,avdevice,avfilter,swscale,asm,debug,stripping} \
        --disable-{pthreads,w32threads} --enable-demuxer=ogg,mpegps,mpegvideo \
        --enable-parser=mpegvideo,mpegaudio,vorbis \
        --enable-decoder=vorbis,mp1,mp2,mp3,pcm_u8,pcm_s16le,pcm_s24le,pcm_s32le,pcm_f32le,mpeg1video,mpeg2video \
        "${more[@]}"
    make -j"$jobs" install-libs install-headers
}

recipe_sdl2() {
    with_cmake -DCMAKE_CXX_COMPILER="$cxx" -DSDL_STATIC=ON \
        -DSDL_{SHARED,TEST,VULKAN,OPENGLES,OFFSCREEN,LIBSAMPLERATE,WERROR}=OFF
}

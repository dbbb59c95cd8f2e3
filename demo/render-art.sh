#!/bin/sh
# Renders art/ into pictures/ and records sounds/. The results are committed, so only someone who changes them
# runs this, after `make`. Needs rsvg-convert (librsvg2-bin), pngquant, and the IPA Mincho and DejaVu Serif fonts.
set -eu
cd "$(dirname "$0")"

style=$(mktemp)
trap 'rm -f "$style"' EXIT

# backdrop NAME SVG [OPTION...]: in full colour, since a palette would band the skies.
backdrop() {
    name=$1 source=$2
    shift 2
    rsvg-convert "$@" "art/$source.svg" -o "pictures/$name.png"
}

# figure SVG FACE...: one picture for each face.
figure() {
    source=$1
    shift
    for face; do
        echo ".face { display: none } #$face { display: inline }" >"$style"
        rsvg-convert --stylesheet "$style" "art/$source.svg" | pngquant --speed 1 - >"pictures/${source}_$face.png"
    done
}

for hour in dusk night dawn; do
    backdrop "$hour" coast --stylesheet "art/$hour.css"
done
for picture in lamp cave logo panel ui tiles dark; do
    backdrop "$picture" "$picture"
done
figure akari calm happy worried
figure kon calm happy
figure gloom cross sad happy

cmake --build ../build --target demo_studio
../build/demo_studio pictures/dusk.png sounds

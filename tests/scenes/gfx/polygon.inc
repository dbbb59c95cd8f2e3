; Quads whose corners are top left, top right, bottom left and bottom right.
.include "stage.inc"
.const STRIP = 0
.const FAN = 1
.local float xs[4], ys[4], zs[4], us[4], vs[4]
.local int alphas[4], colors[4]

.macro corner i, x, y, z = 0.0, rgb = 0xffffff, u = 0.0, v = 0.0
        mov-float xs[i], float(x)
        mov-float ys[i], float(y)
        mov-float zs[i], z
        mov-float us[i], u
        mov-float vs[i], v
        mov alphas[i], 255
        mov colors[i], rgb
.end

.macro polygon handle, order = STRIP
        create-polygon handle, xs, ys, zs, alphas, colors, us, vs, 4, order
.end

.macro quad handle, x, y, w, h, rgb = 0xffffff, z = 0.0
        corner 0, x, y, z, rgb, 0.0, 0.0
        corner 1, x + w, y, z, rgb, 1.0, 0.0
        corner 2, x, y + h, z, rgb, 0.0, 1.0
        corner 3, x + w, y + h, z, rgb, 1.0, 1.0
        polygon handle
.end

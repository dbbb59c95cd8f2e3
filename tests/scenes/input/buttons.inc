; Two armed buttons side by side, which note 1, 2, 3 and 4, 5, 6 for enter, leave and click.
.include "common.inc"
        register-hotspot-callbacks 100, 100, 20, 20, enter_a, leave_a, click_a
        register-hotspot-callbacks 120, 100, 20, 20, enter_b, leave_b, click_b
        arm-hotspot-wait
        jmp scene
enter_a: noted 1
leave_a: noted 2
click_a: noted 3
enter_b: noted 4
leave_b: noted 5
click_b: noted 6
scene:

#include "subject.h"

#include "support/sandbox.h"
#include "support/test.h"

static const char names[] = ".global int total at 0x10, table[4], copy[4]\n"
                            ".global float ratio at 0\n"
                            ".global string title at 1\n";

static const char root[] = /*  1 */ ".include \"names.inc\"\n"
                                    /*  2 */ ".local int i, more\n"
                                    /*  3 */ ".local int-ref cell\n"
                                    /*  4 */ ".macro count-up limit, label\n"
                                    /*  5 */ "        add i, i, 1\n"
                                    /*  6 */ "        lt more, i, limit\n"
                                    /*  7 */ "        jcc more, label, none\n"
                                    /*  8 */ ".end\n"
                                    /*  9 */ "        set-string title, \"星\"\n"
                                    /* 10 */ "again:  lookup-array cell, table, i\n"
                                    /* 11 */ "        call fill\n"
                                    /* 12 */ "        count-up 4, again\n"
                                    /* 13 */ "        copy-dwords table, copy, 4\n"
                                    /* 14 */ "        create-texture 4, 64, 32, 0\n"
                                    /* 15 */ "        draw-texture 7, 4, 0, 0, 64, 32, 100, 50\n"
                                    /* 16 */ "        show-text 0, \"done\\x1b[2J\"\n"
                                    /* 17 */ "        exit\n"
                                    /* 18 */ "\n"
                                    /* 19 */ "fill:   mul cell, i, 10\n"
                                    /* 20 */ "        call-script @HELPER\n"
                                    /* 21 */ "        ret\n";

static const char helper[] = /* 1 */ ".include \"names.inc\"\n"
                                     /* 2 */ ".local int old\n"
                                     /* 3 */ "        mov old, total\n"
                                     /* 4 */ "        add total, old, 5\n"
                                     /* 5 */ "        exit\n";

void subject_pack(void)
{
    sandbox_write("src/names.inc", names);
    sandbox_write("src/MAIN.age", root);
    sandbox_write("src/HELPER.age", helper);
    sandbox_write("src/game.json",
                  "{\"title\": \"Subject\", \"banks\": {\"ints\": 64, \"floats\": 2, \"strings\": 4},"
                  " \"records\": [\"MAIN.age\", \"HELPER.age\"]}");
    ProgramResult packed = run_agevm("pack", "src", "-o", "game");
    assert_string_equal(packed.err, "");
    assert_int_equal(packed.status, 0);
}

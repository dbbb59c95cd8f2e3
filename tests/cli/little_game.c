#include "little_game.h"

#include "support/sandbox.h"
#include "support/test.h"

void pack_little_game(void)
{
    sandbox_write("source/game.json",
                  "{\"format\": 1, \"title\": \"Little\", \"revision\": 422, \"width\": 800, \"height\": 600,"
                  " \"banks\": {\"ints\": 256, \"floats\": 4, \"strings\": 8},"
                  " \"records\": [\"SYSTEM4.age\", \"ADDITEM.age\", \"*.age\"]}");
    sandbox_write("source/SYSTEM4.age",
                  "mov g[0x20], 5\n get-initial-root-run g[0x21]\n preload-script-slot @ADDITEM, 9\n"
                  "call-script @TITLE\n mov g[0x22], 1\n jcc g[0x23], none, end\n call-script g[0x23]\n"
                  "end: quit\n");
    sandbox_write("source/TITLE.age", "mov g[0x20], 99\n exit\n");
    sandbox_write("source/ADDITEM.age", "exit\n");
    sandbox_write("source/CALLER.age", "mov g[16], 7\n call-script @ADDITEM\n u00417F90 0\n exit\n");
    sandbox_write("source/SC0000.age",
                  "show-text 0, \"はじめ\"\n wait-for-input 1\n mov l[0], 3\n mov g[0x10], 1\n"
                  "mov g[0x20], 0\n set-string gs[5], \"名\"\n exit\n");
    sandbox_write("source/SC0010.age",
                  "jcc l[0], leaked, none\n jcc g[0x10], none, other\n show-text 0, \"flag\"\n exit\n"
                  "other: show-text 0, \"none\"\n exit\nleaked: show-text 0, \"leak\"\n exit\n");
    sandbox_write("source/SP0001.age", "u00417F90 0\n jcc g[0x20], none, end\n call-preloaded-script-slot 9\n"
                                       "show-text 0, \"booted\"\nend: exit\n");
    ProgramResult result = run_agevm("pack", "source", "-o", "game");
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
}

#include "game.h"

#include <stdlib.h>

#include "install.h"

bool corpus_is_missing(void)
{
    if (getenv("AGEVM_CORPUS"))
        return false;
    print_message("skipped: AGEVM_CORPUS is not set\n");
    return true;
}

int game_install(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    install_stand_in_game("game");
    if (getenv("KEEP"))
        install_stand_in_game(getenv("KEEP"));
    return 0;
}

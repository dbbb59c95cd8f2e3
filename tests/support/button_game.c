#include "support/button_game.h"

#include <jansson.h>

#include "base/file.h"
#include "support/json.h"
#include "support/sandbox.h"
#include "support/test.h"

void button_game_pack(void)
{
    char *sources = age_path_join(test_source_dir(), "tests/input/game");
    ProgramResult result = run_agevm("pack", sources, "-o", BUTTON_GAME);
    free(sources);
    assert_int_equal(result.status, 0);
}

int32_t button_game_global(const char *state_path, ButtonGlobal global)
{
    json_t *state = sandbox_json(state_path);
    char address[16];
    snprintf(address, sizeof address, "0x%x", global);
    int32_t value = (int32_t)json_integer_value(json_object_get(json_object_get(state, "ints"), address));
    json_decref(state);
    return value;
}

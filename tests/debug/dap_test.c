/* The real program, spoken to as an editor would. Every message is checked for the members that the
 * protocol's schema requires. AGEVM_DAP_LOG names a file to append them all to, as JSON Lines. */
#include <jansson.h>

#include "base/memory.h"
#include "subject.h"
#include "support/conversation.h"
#include "support/test.h"

typedef struct Client {
    Conversation conversation;
    int sent;
    size_t position;  /* in the adapter's output */
    json_t *messages; /* all that have come */
    size_t next_event;
} Client;

/* For a response or event: the array in its body, if it has one, and what that body or each element needs. */
static const char *const required[][3] = {
    {"stopped", NULL, "reason"},
    {"exited", NULL, "exitCode"},
    {"output", NULL, "output"},
    {"breakpoint", NULL, "reason breakpoint"},
    {"threads", "threads", "id name"},
    {"stackTrace", "stackFrames", "id name line column"},
    {"scopes", "scopes", "name variablesReference expensive"},
    {"variables", "variables", "name value variablesReference"},
    {"setBreakpoints", "breakpoints", "verified"},
    {"setFunctionBreakpoints", "breakpoints", "verified"},
    {"setInstructionBreakpoints", "breakpoints", "verified"},
    {"setDataBreakpoints", "breakpoints", "verified"},
    {"disassemble", "instructions", "address instruction"},
    {"dataBreakpointInfo", NULL, "dataId description"},
    {"evaluate", NULL, "result variablesReference"},
    {"setVariable", NULL, "value"},
    {"source", NULL, "content"},
};

/* A path is keys and indices between dots. */
static json_t *at(json_t *value, const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    return value;
}

static const char *text_at(json_t *value, const char *path)
{
    return json_is_string(at(value, path)) ? json_string_value(at(value, path)) : "(no string)";
}

static int number_at(json_t *value, const char *path)
{
    assert_true(json_is_integer(at(value, path)));
    return (int)json_integer_value(at(value, path));
}

static void assert_members(json_t *object, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (!json_object_getn(object, names, length))
            fail_msg("%s lacks %.*s", json_dumps(object, JSON_ENCODE_ANY), (int)length, names);
    }
}

static void check(Client *client, json_t *message)
{
    assert_int_equal(number_at(message, "seq"), json_array_size(client->messages));
    bool is_event = strcmp(text_at(message, "type"), "event") == 0;
    assert_members(message, is_event ? "event" : "type request_seq success command");
    if (json_is_false(at(message, "success"))) {
        assert_members(at(message, "body.error"), "id format");
        return;
    }
    for (size_t i = 0; i < AGE_COUNT_OF(required); i++) {
        if (strcmp(text_at(message, is_event ? "event" : "command"), required[i][0]) != 0)
            continue;
        json_t *body = at(message, "body");
        assert_members(body, required[i][required[i][1] ? 1 : 2]);
        json_t *list = required[i][1] ? at(body, required[i][1]) : NULL;
        for (size_t j = 0; j < json_array_size(list); j++)
            assert_members(json_array_get(list, j), required[i][2]);
    }
}

static void log_message(json_t *message)
{
    const char *path = getenv("AGEVM_DAP_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (!log)
        return;
    json_dumpf(message, log, JSON_COMPACT);
    fputc('\n', log);
    fclose(log);
}

static void receive(Client *client)
{
    static const char field[] = "Content-Length: ";
    for (int tries = 0;; await_a_moment(&tries, "a message")) {
        const char *text = sandbox_text("agevm.out") + client->position;
        const char *body = strstr(text, "\r\n\r\n");
        size_t length = body ? strtoul(text + strlen(field), NULL, 10) : 0;
        if (!body || strlen(body += 4) < length)
            continue;
        assert_memory_equal(text, field, strlen(field));
        client->position += (size_t)(body - text) + length;
        json_t *message = json_loadb(body, length, 0, NULL);
        json_array_append_new(client->messages, message);
        log_message(message);
        check(client, message);
        return;
    }
}

/* The arguments are JSON with single quotes. Returns the whole response. */
static json_t *ask(Client *client, const char *command, const char *format, ...) AGE_PRINTF(3, 4);
static json_t *ask(Client *client, const char *command, const char *format, ...)
{
    char members[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(members, sizeof members, format, values);
    va_end(values);
    char *body = age_format("{'seq': %d, 'type': 'request', 'command': '%s', 'arguments': %s}",
                            ++client->sent, command, members);
    for (char *quote = body; (quote = strchr(quote, '\''));)
        *quote = '"';
    char *message = age_format("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    conversation_say(client->conversation, message);
    free(message);
    free(body);
    for (;;) {
        receive(client);
        json_t *last = json_array_get(client->messages, json_array_size(client->messages) - 1);
        if (json_integer_value(at(last, "request_seq")) == client->sent)
            return last;
    }
}

/* The body of the next event of that name. */
static json_t *await_event(Client *client, const char *name)
{
    for (;;) {
        if (client->next_event == json_array_size(client->messages))
            receive(client);
        json_t *message = json_array_get(client->messages, client->next_event++);
        if (strcmp(text_at(message, "event"), name) == 0)
            return at(message, "body");
    }
}

static Client connect_client(const char *capabilities)
{
    Client client = {conversation_start("debug --dap"), .messages = json_array()};
    json_t *response = ask(&client, "initialize", "{'adapterID': 'agevm' %s}", capabilities);
    assert_true(json_is_true(at(response, "body.supportsStepBack")));
    await_event(&client, "initialized");
    return client;
}

static void disconnect_client(Client *client)
{
    ask(client, "disconnect", "{}");
    ProgramResult result = conversation_finish(client->conversation);
    assert_null(strstr(result.err, "agevm:"));
    assert_string_equal(result.out + client->position, "");
    assert_int_equal(result.status, 0);
    json_decref(client->messages);
}

/* Returns the stack. */
static json_t *assert_stops(Client *client, const char *command, const char *reason, const char *frame_name)
{
    assert_ptr_equal(at(ask(client, command, "{'threadId': 1}"), "success"), json_true());
    assert_string_equal(text_at(await_event(client, "stopped"), "reason"), reason);
    json_t *frames = at(ask(client, "stackTrace", "{'threadId': 1}"), "body.stackFrames");
    assert_string_equal(text_at(frames, "0.name"), frame_name);
    return frames;
}

static const char *evaluate(Client *client, const char *expression)
{
    return text_at(ask(client, "evaluate", "{'expression': '%s'}", expression), "body.result");
}

static json_t *children_of(Client *client, json_t *parent)
{
    return at(ask(client, "variables", "{'variablesReference': %d}", number_at(parent, "variablesReference")),
              "body.variables");
}

static json_t *scopes_of(Client *client, json_t *frame)
{
    return at(ask(client, "scopes", "{'frameId': %d}", number_at(frame, "id")), "body.scopes");
}

TEST(a_breakpoint_then_variables_then_a_step_back)
{
    subject_pack();
    Client client = connect_client("");
    ask(&client, "launch", "{'program': 'game', 'sources': ['src'], 'args': ['0x10=100']}");
    json_t *set = ask(&client, "setBreakpoints",
                      "{'source': {'path': 'src/HELPER.age'}, 'breakpoints': [{'line': 5, 'condition': 'old "
                      "> 100'}, {'line': 50}]}");
    assert_true(json_is_true(at(set, "body.breakpoints.0.verified")));
    assert_true(json_is_false(at(set, "body.breakpoints.1.verified")));
    assert_int_equal(number_at(ask(&client, "threads", "{}"), "body.threads.0.id"), 1);

    json_t *frames = assert_stops(&client, "configurationDone", "breakpoint", "HELPER.BIN@0xc");
    assert_int_equal(json_array_size(frames), 3);
    assert_int_equal(number_at(frames, "1.line"), 20);
    assert_contains(text_at(frames, "1.source.path"), "/src/MAIN.age");
    json_t *scopes = scopes_of(&client, at(frames, "1"));
    json_t *locals = children_of(&client, at(scopes, "0"));
    assert_string_equal(text_at(locals, "2.name"), "cell");
    assert_string_equal(text_at(locals, "2.value"), "10 (table[1])");
    json_t *globals = children_of(&client, at(scopes, "1"));
    assert_string_equal(text_at(globals, "0.value"), "110");
    json_t *part =
        ask(&client, "variables", "{'variablesReference': %d, 'filter': 'indexed', 'start': 1, 'count': 2}",
            number_at(globals, "1.variablesReference"));
    assert_int_equal(json_array_size(at(part, "body.variables")), 2);
    assert_string_equal(text_at(part, "body.variables.0.name"), "table[1]");

    assert_stops(&client, "stepBack", "step", "HELPER.BIN@0x5");
    assert_string_equal(evaluate(&client, "total"), "105");
    assert_contains(evaluate(&client, "who total"), "total: 100 -> 105 at step 6");
    assert_stops(&client, "stepOut", "breakpoint", "HELPER.BIN@0xc");
    assert_stops(&client, "stepOut", "step", "MAIN.BIN@0x55 in fill");
    assert_stops(&client, "next", "step", "MAIN.BIN@0xf in again");
    assert_stops(&client, "stepIn", "step", "MAIN.BIN@0x5 in again");
    assert_stops(&client, "reverseContinue", "breakpoint", "HELPER.BIN@0xc");
    assert_stops(&client, "reverseContinue", "entry", "MAIN.BIN@0x0");

    ask(&client, "setBreakpoints", "{'source': {'path': 'src/HELPER.age'}, 'breakpoints': []}");
    ask(&client, "continue", "{'threadId': 1}");
    assert_string_equal(text_at(await_event(&client, "output"), "output"), "text: done\\x1b[2J\n");
    assert_int_equal(number_at(await_event(&client, "exited"), "exitCode"), 0);
    await_event(&client, "terminated");
    disconnect_client(&client);
}

TEST(data_breakpoints_changes_and_the_end_of_the_run)
{
    subject_pack();
    Client client = connect_client(", 'supportsInvalidatedEvent': true, 'linesStartAt1': false");
    json_t *early =
        ask(&client, "setBreakpoints", "{'source': {'path': 'src/MAIN.age'}, 'breakpoints': [{'line': 8}]}");
    assert_string_equal(text_at(early, "body.breakpoints.0.reason"), "pending");
    ask(&client, "setExceptionBreakpoints", "{'filters': ['end']}");
    ask(&client, "launch", "{'program': 'game'}");
    json_t *changed = await_event(&client, "breakpoint");
    assert_int_equal(number_at(changed, "breakpoint.id"), number_at(early, "body.breakpoints.0.id"));
    assert_int_equal(number_at(changed, "breakpoint.line"), 8);

    json_t *scopes =
        scopes_of(&client, at(assert_stops(&client, "configurationDone", "breakpoint", "MAIN.BIN@0x0"), "0"));
    int locals = number_at(scopes, "0.variablesReference");
    assert_ptr_equal(at(ask(&client, "dataBreakpointInfo", "{'variablesReference': %d, 'name': 'i'}", locals),
                        "body.dataId"),
                     json_null());
    json_t *info = ask(&client, "dataBreakpointInfo", "{'variablesReference': %d, 'name': 'copy'}",
                       number_at(scopes, "1.variablesReference"));
    ask(&client, "setDataBreakpoints", "{'breakpoints': [{'dataId': '%s'}]}", text_at(info, "body.dataId"));
    assert_string_equal(text_at(ask(&client, "setVariable",
                                    "{'variablesReference': %d, 'name': 'i', 'value': '1 + 2'}", locals),
                                "body.value"),
                        "3");
    await_event(&client, "invalidated");
    assert_stops(&client, "continue", "data breakpoint", "MAIN.BIN@0x2b in again");
    assert_string_equal(evaluate(&client, "copy"), "[0, 0, 0, 30]");

    scopes = scopes_of(&client, at(assert_stops(&client, "continue", "end", "MAIN.BIN@0x4a in again"), "0"));
    json_t *fields = children_of(&client, at(children_of(&client, at(scopes, "2")), "0"));
    assert_string_equal(text_at(fields, "5.name"), "position");
    assert_string_equal(text_at(fields, "5.value"), "100, 50, 0");
    assert_stops(&client, "reverseContinue", "data breakpoint", "MAIN.BIN@0x24 in again");
    disconnect_client(&client);
}

TEST(a_script_without_a_source_is_listed_and_disassembled)
{
    subject_pack();
    Client client = connect_client("");
    ask(&client, "launch",
        "{'program': 'MAIN', 'cwd': 'game', 'symbols': '../src/names.inc', 'stopOnEntry': true, 'trace': "
        "true}");
    ask(&client, "setFunctionBreakpoints", "{'breakpoints': [{'name': 'HELPER'}]}");
    assert_contains(text_at(await_event(&client, "output"), "output"), "» MAIN (enter");
    assert_stops(&client, "configurationDone", "entry", "MAIN.BIN@0x0");
    json_t *frame = at(assert_stops(&client, "continue", "breakpoint", "HELPER.BIN@0x0"), "0");
    int listing = number_at(frame, "source.sourceReference");
    assert_string_equal(text_at(ask(&client, "source", "{'sourceReference': %d}", listing), "body.content"),
                        "L_0000: mov l[0], total\nL_0005: add total, l[0], 5\nL_000c: exit\n");

    json_t *code = at(ask(&client, "disassemble",
                          "{'memoryReference': '%s', 'instructionOffset': -1, 'instructionCount': 5}",
                          text_at(frame, "instructionPointerReference")),
                      "body.instructions");
    assert_int_equal(json_array_size(code), 5);
    assert_string_equal(text_at(code, "0.presentationHint"), "invalid");
    assert_string_equal(text_at(code, "3.instruction"), "exit");
    ask(&client, "setInstructionBreakpoints", "{'breakpoints': [{'instructionReference': '%s'}]}",
        text_at(code, "3.address"));
    ask(&client, "setBreakpoints", "{'source': {'sourceReference': %d}, 'breakpoints': [{'line': 2}]}",
        listing);
    assert_stops(&client, "continue", "breakpoint", "HELPER.BIN@0x5");
    assert_stops(&client, "continue", "breakpoint", "HELPER.BIN@0xc");
    disconnect_client(&client);
}

TEST(a_running_script_takes_breakpoints_and_a_pause)
{
    sandbox_write("spin.age", "spin: add g[0], g[0], 1\njcc g[1], none, spin\nmov 1, 0\nexit\n");
    Client client = connect_client("");
    ask(&client, "launch", "{'program': 'spin.age', 'max-steps': 0}");
    ask(&client, "configurationDone", "{}");
    assert_string_equal(text_at(ask(&client, "stackTrace", "{'threadId': 1}"), "message"), "notStopped");
    ask(&client, "setBreakpoints", "{'source': {'path': 'spin.age'}, 'breakpoints': [{'line': 3}]}");
    ask(&client, "pause", "{'threadId': 1}");
    assert_string_equal(text_at(await_event(&client, "stopped"), "reason"), "pause");
    json_t *scopes = at(ask(&client, "scopes", "{'frameId': 1}"), "body.scopes");
    ask(&client, "setVariable", "{'variablesReference': %d, 'name': 'g[1]', 'value': '1'}",
        number_at(scopes, "1.variablesReference"));
    assert_stops(&client, "continue", "breakpoint", "spin.BIN@0xe in spin");
    assert_stops(&client, "continue", "exception", "spin.BIN@0xe in spin");
    ask(&client, "continue", "{'threadId': 1}");
    assert_int_equal(number_at(await_event(&client, "exited"), "exitCode"), 1);
    disconnect_client(&client);
}

TEST(bad_requests_are_refused_with_their_cause)
{
    Client client = connect_client("");
    assert_contains(text_at(ask(&client, "attach", "{}"), "message"), "does not support");
    assert_contains(text_at(ask(&client, "next", "{'threadId': 1}"), "message"), "nothing has been launched");
    assert_contains(text_at(ask(&client, "launch", "{'program': 'absent.age'}"), "message"),
                    "absent.age: there is no such file");
    disconnect_client(&client);

    static const char *const streams[][2] = {
        {"step\n", "it ends without a whole message"},
        {"Content-Length: 2\r\n\r\n{}", "a request has no command"},
        {"Content-Length: 1\r\n\r\n{", "is not the Debug Adapter Protocol"},
        {"content-length: 99999999999\n\n", "longer than 4 MB"},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(streams); i++) {
        ProgramResult result =
            sandbox_run((const char *const[]){test_program(), "debug", "--dap", NULL}, streams[i][0]);
        assert_contains(result.err, streams[i][1]);
        assert_int_equal(result.status, 2);
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_breakpoint_then_variables_then_a_step_back),
        sandbox_test(data_breakpoints_changes_and_the_end_of_the_run),
        sandbox_test(a_script_without_a_source_is_listed_and_disassembled),
        sandbox_test(a_running_script_takes_breakpoints_and_a_pause),
        sandbox_test(bad_requests_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "debug/dap/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/printable.h"
#include "formats/json.h"

#define LENGTH_FIELD "Content-Length:"

bool age_wire_open(AgeWire *wire, AgeError *error)
{
    *wire = (AgeWire){
        {STDIN_FILENO}, fdopen(dup(STDOUT_FILENO), "w"), dup(STDERR_FILENO), memfd_create("printed", 0)};
    if (!wire->outlet || wire->standard_error < 0 || wire->printed < 0)
        return age_fail(error, "cannot take over the standard streams: %s", strerror(errno));
    fcntl(wire->printed, F_SETFL, O_APPEND);
    dup2(wire->printed, STDOUT_FILENO);
    dup2(wire->printed, STDERR_FILENO);
    return true;
}

/* A trace may still be completed on standard output, which the client may still be reading. */
bool age_wire_close(AgeWire *wire, AgeError *error)
{
    fflush(stdout);
    dup2(wire->standard_error, STDOUT_FILENO);
    dup2(wire->standard_error, STDERR_FILENO);
    close(wire->standard_error);
    close(wire->printed);
    fclose(wire->outlet);
    age_buffer_free(&wire->inlet.pending);
    *error = wire->failure;
    return !wire->has_failed;
}

char *age_wire_take_printed(AgeWire *wire)
{
    fflush(stdout);
    off_t size = lseek(wire->printed, 0, SEEK_END);
    char *text = age_alloc((size_t)AGE_MAX(size, 0) + 1, 1);
    if (size > 0 && (pread(wire->printed, text, (size_t)size, 0) < 0 || ftruncate(wire->printed, 0) != 0))
        *text = '\0';
    return text;
}

static void break_off(AgeWire *wire, const char *what, const char *cause)
{
    if (!wire->has_failed)
        age_fail(&wire->failure, "%s: %s", what, cause);
    wire->has_failed = true;
}

static void reject_input(AgeWire *wire, const char *cause)
{
    break_off(wire, "standard input is not the Debug Adapter Protocol", cause);
}

/* The size of the header with its blank line, or 0 if it is not all there.
 * `length` is -1 if it gives none. */
static size_t read_header(const char *text, int64_t *length)
{
    *length = -1;
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        size_t size = strcspn(line, "\r\n");
        if (size == 0 && *length >= 0)
            return (size_t)(end + 1 - text);
        if (strncasecmp(line, LENGTH_FIELD, strlen(LENGTH_FIELD)) != 0)
            continue;
        const char *start = line + strlen(LENGTH_FIELD) + strspn(line + strlen(LENGTH_FIELD), " ");
        char *number = age_strndup(start, strcspn(start, " \r\n"));
        if (!age_parse_integer(number, 0, INT64_MAX, length))
            *length = -1;
        free(number);
    }
    return 0;
}

static json_t *take_message(AgeWire *wire)
{
    AgeBuffer *pending = &wire->inlet.pending;
    int64_t length;
    const char *text = age_buffer_text(pending);
    size_t header = read_header(text, &length);
    if (header == 0 && pending->size > AGE_MAX_DAP_HEADER)
        reject_input(wire, "no header gives a Content-Length");
    else if (length > AGE_MAX_DAP_MESSAGE)
        reject_input(wire, "a message is longer than 4 MB");
    if (wire->has_failed || header == 0 || pending->size - header < (size_t)length)
        return NULL;

    json_error_t problem;
    json_t *message = json_loadb(text + header, (size_t)length, 0, &problem);
    age_inlet_consume(&wire->inlet, header + (size_t)length);
    if (json_is_string(json_object_get(message, "command")) &&
        json_is_integer(json_object_get(message, "seq")))
        return message;
    reject_input(wire, message ? "a request has no command or no seq" : problem.text);
    json_decref(message);
    return NULL;
}

json_t *age_wire_receive(AgeWire *wire, int timeout_ms)
{
    json_t *message = take_message(wire);
    while (!message && !wire->has_failed && age_inlet_receive(&wire->inlet, timeout_ms))
        message = take_message(wire);
    const char *rest = age_buffer_text(&wire->inlet.pending);
    if (!message && wire->inlet.has_ended && rest[strspn(rest, " \r\n")])
        reject_input(wire, "it ends without a whole message");
    return message;
}

static void send_message(AgeWire *wire, json_t *message)
{
    json_object_set_new(message, "seq", json_integer(++wire->sent));
    char *text = age_json_dump(message, JSON_COMPACT);
    if (fprintf(wire->outlet, LENGTH_FIELD " %zu\r\n\r\n%s", strlen(text), text) < 0 ||
        fflush(wire->outlet) != 0)
        break_off(wire, "cannot write to standard output", strerror(errno));
    free(text);
    json_decref(message);
}

static json_t *new_response(const json_t *request, bool success, json_t *body)
{
    return json_pack("{ss sO sO sb so*}", "type", "response", "request_seq", json_object_get(request, "seq"),
                     "command", json_object_get(request, "command"), "success", success, "body", body);
}

void age_wire_respond(AgeWire *wire, const json_t *request, json_t *body)
{
    send_message(wire, new_response(request, true, body));
}

void age_wire_refuse(AgeWire *wire, const json_t *request, const char *code, const char *message)
{
    json_t *response = new_response(
        request, false, json_pack("{s{si so}}", "error", "id", 1, "format", age_wire_text(message)));
    json_object_set_new(response, "message", age_wire_text(code ? code : message));
    send_message(wire, response);
}

void age_wire_notify(AgeWire *wire, const char *event, json_t *body)
{
    send_message(wire, json_pack("{ss ss so*}", "type", "event", "event", event, "body", body));
}

json_t *age_wire_text(const char *text)
{
    AgeBuffer printable = {0};
    char *copy = age_strdup(text);
    for (char *rest = copy; rest;) {
        age_buffer_put_printable(&printable, strsep(&rest, "\n"));
        age_buffer_put_text(&printable, rest ? "\n" : "");
    }
    json_t *string = json_string(age_buffer_text(&printable));
    age_buffer_free(&printable);
    free(copy);
    return string;
}

json_t *age_wire_take_text(AgeBuffer *text)
{
    json_t *string = age_wire_text(age_buffer_text(text));
    age_buffer_free(text);
    return string;
}

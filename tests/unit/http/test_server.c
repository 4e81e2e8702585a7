#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "http/listener.h"
#include "http/server.h"
#include "support/check.h"
#include "support/folder.h"

enum { PATIENCE_S = 20 };

static int connect_and_send(const struct sockaddr_un *address, const char *text)
{
    const struct timeval patience = {.tv_sec = PATIENCE_S};
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);

    if (fd < 0)
        abort();
    assert_int_equal(setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(connect(fd, (const struct sockaddr *)address, sizeof *address), 0);
    assert_int_equal(send(fd, text, strlen(text), 0), strlen(text));
    return fd;
}

static void test_a_connection_is_closed_wherever_it_falls_idle(void **state)
{
    static const struct {
        const char *sent, *answer;
    } CASES[] = {
        {"", ""},
        {"GET /heal", ""},
        {"POST /v1/route HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{", ""},
        {"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n", "HTTP/1.1 200"},
    };
    static struct jc_service service = {.idle_s = 1};
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int listener, clients[JC_COUNT(CASES)];
    struct jc_server *server;
    struct jc_error err;

    snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", (const char *)*state);
    assert_ok(jc_listen_unix(address.sun_path, &listener, &err));
    assert_ok(jc_server_start(&service, listener, true, &server, &err));
    for (size_t i = 0; i < JC_COUNT(CASES); i++)
        clients[i] = connect_and_send(&address, CASES[i].sent);

    for (size_t i = 0; i < JC_COUNT(CASES); i++) {
        char text[1024] = "";

        assert_true(recv(clients[i], text, sizeof text - 1, MSG_WAITALL) >= 0);
        text[strlen("HTTP/1.1 200")] = '\0';
        assert_string_equal(text, CASES[i].answer);
        assert_int_equal(recv(clients[i], text, 1, MSG_DONTWAIT), 0);
        close(clients[i]);
    }
    jc_server_stop(server);
}

static void test_a_stray_character_in_an_address_is_shown_and_never_resolved(void **state)
{
    static const struct {
        const char *address, *shown;
    } CASES[] = {
        {"\u00a0127.0.0.1:0", "\"<U+00A0>127.0.0.1:0\""},
        {"127.0.0.1\u200b:0", "\"127.0.0.1<U+200B>:0\""},
        {"127.0.0.1:0\u00a0", "\"127.0.0.1:0<U+00A0>\""},
        {"127.0.0.1 :0", "\"127.0.0.1 :0\""},
    };
    char bound[JC_ADDRESS_BUFFER];
    struct jc_error err;
    int listener;

    (void)state;
    for (size_t i = 0; i < JC_COUNT(CASES); i++) {
        /* A resolver's refusal would be JC_E_INPUT. */
        assert_int_equal(jc_listen_tcp(CASES[i].address, &listener, bound, &err), JC_E_REQUEST);
        assert_says(err.text, CASES[i].shown);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_connection_is_closed_wherever_it_falls_idle),
        cmocka_unit_test(test_a_stray_character_in_an_address_is_shown_and_never_resolved),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
